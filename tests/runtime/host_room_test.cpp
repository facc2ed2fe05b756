#include "engine/host_room.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>

#include "support/files.hpp"

namespace gridsan {
namespace {

TEST(HostRoom, IsTheLeastThatTheMachineAndItsContainerLeave) {
  const std::string root = testing::TempDir() + "host-room-" + std::to_string(getpid());
  std::filesystem::create_directories(root + "/proc");
  std::filesystem::create_directories(root + "/sys/fs/cgroup");
  write_file(root + "/proc/meminfo", "MemTotal:  900 kB\nMemAvailable:    300 kB\nSwapFree:  100 kB\n");
  write_file(root + "/sys/fs/cgroup/memory.max", "max\n");
  write_file(root + "/sys/fs/cgroup/memory.stat", "anon_thp 7\nanon 3000\nfile 5000\nshmem 1000\n");
  EXPECT_EQ(host_room(root), 400U * 1024);
  write_file(root + "/sys/fs/cgroup/memory.max", "10000\n");
  EXPECT_EQ(host_room(root), 6000U);
  std::filesystem::remove_all(root);
}

}  // namespace
}  // namespace gridsan
