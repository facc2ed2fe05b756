#include "api/metal/shared_pages.hpp"

#include <sys/mman.h>

#include <map>
#include <utility>

#include "api/common/host_faults.hpp"
#include "api/common/host_pages.hpp"
#include "api/common/page_traps.hpp"
#include "api/common/pointers.hpp"
#include "api/metal/call.hpp"
#include "runtime/device.hpp"

namespace gridsan::metal {
namespace {

struct Contents {
  std::shared_ptr<void> pages;
  std::size_t size = 0;
  // Set when its buffer is released.
  LazyLocation created;
  LazyLocation released;
};

struct Mapped {
  std::map<std::uint64_t, Contents> by_address;  ///< Also those in quarantine.
  Quarantine quarantine;
};

bool forgive_released_access(const HostFault& fault) {
  if (!fault.is_protection()) return false;
  const std::uint64_t address = address_of(fault.details.si_addr);
  const auto mapped = lock_global<Mapped>();
  const auto above = mapped->by_address.upper_bound(address);
  if (above == mapped->by_address.begin()) return false;
  const auto& [start, contents] = *std::prev(above);
  if (!contents.released || address - start >= contents.size + host_gap_bytes) return false;
  Finding finding{.kind = Kind::use_after_free,
                  .message = "host code uses the contents of a buffer that has been released",
                  .location = fault.locate(),
                  .help = "keep a reference to the buffer for as long as the pointer is in use"};
  finding.relate(contents.released, "its last reference went here");
  finding.relate(contents.created, "allocated here");
  simulator().report(std::move(finding));
  return mprotect(contents.pages.get(), contents.size, PROT_READ | PROT_WRITE) == 0;
}

}  // namespace

std::span<std::byte> map_pages(std::size_t size) {
  const std::shared_ptr<void> pages = map_host_pages(size);
  lock_global<Mapped>()->by_address[address_of(pages.get())] = {.pages = pages, .size = size};
  return {static_cast<std::byte*>(pages.get()), size};
}

void unmap_pages(std::span<std::byte> bytes, LazyLocation created, LazyLocation released) {
  watch_host_faults(forgive_released_access);
  forget_traps(bytes.data());
  const auto mapped = lock_global<Mapped>();
  Contents& contents = mapped->by_address.at(address_of(bytes.data()));
  contents.created = std::move(created);
  contents.released = std::move(released);
  for (const std::uint64_t oldest : mapped->quarantine.admit(bytes.data(), bytes.size()))
    mapped->by_address.erase(oldest);
}

}  // namespace gridsan::metal
