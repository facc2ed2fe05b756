#include <chrono>
#include <future>
#include <thread>

#include "device_test.hpp"

namespace gridsan {
namespace {

using enum Event::Status;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Queues = DeviceTest;

TEST_F(Queues, AHostEventHoldsBackAnInOrderQueue) {
  const auto gate = device.create_host_event({});
  fill(*queue, 0, 1, 7, {gate});
  const auto last = read(*queue, 0, 1);
  EXPECT_EQ(last->poll(), waiting);
  gate->finish(complete);
  EXPECT_EQ(last->poll(), complete);
  EXPECT_EQ(host[0], std::byte{7});
  const Event::Times times = last->times();
  EXPECT_TRUE(0 < times.submitted && times.submitted <= times.started && times.started <= times.ended);
}

TEST_F(Queues, OutOfOrderOnlyABarrierHoldsBack) {
  queue = device.create_queue(QueueOrder::out_of_order);
  const auto gate = device.create_host_event({});
  fill(*queue, 0, 1, 7, {gate});
  const auto marker = queue->submit(MarkerCommand{.waits_for_earlier = true}, {}, "marker", {});
  EXPECT_EQ(fill(*queue, 1, 1, 7)->poll(), complete);
  queue->submit(MarkerCommand{.waits_for_earlier = true, .holds_later = true}, {}, "barrier", {});
  const auto last = read(*queue, 0, 2);
  EXPECT_EQ(marker->poll(), waiting);
  EXPECT_EQ(last->poll(), waiting);
  gate->finish(complete);
  EXPECT_EQ(last->poll(), complete);
  EXPECT_THAT(kinds(), IsEmpty());
}

TEST_F(Queues, FailureFollowsEventsButNotTheQueue) {
  const auto gate = device.create_host_event({});
  const auto first = fill(*queue, 0, 1, 7, {gate});
  const auto second = fill(*queue, 0, 1, 7, {first});
  const auto third = fill(*queue, 1, 1, 7);
  gate->finish(failed);
  EXPECT_EQ(second->wait({}), failed);
  EXPECT_EQ(third->wait({}), complete);
  EXPECT_FALSE(buffer->storage->is_defined(0, 1));
}

TEST_F(Queues, ALongChainDoesNotRecurse) {
  const auto gate = device.create_host_event({});
  std::uint32_t ran = 0;
  for (std::uint32_t index = 0; index < crowd; ++index)
    queue->submit(MarkerCommand{.action = [&ran, index] { ran += ran == index ? 1 : 0; }}, Events{gate},
                  "action", {});
  gate->finish(complete);
  EXPECT_EQ(ran, crowd);
}

TEST_F(Queues, AChainOfCallbacksDoesNotRecurse) {
  std::uint32_t ran = 0;
  std::function<void(Event::Status)> again = [&](Event::Status) {
    if (++ran < crowd) fill(*queue, 0, 1, 1)->on_finish(again);
  };
  again(complete);
  EXPECT_EQ(ran, crowd);
}

TEST_F(Queues, ACallbackCanSubmitAndWait) {
  Event::Status inner = waiting;
  fill(*queue, 0, 1, 1)->on_finish([&](Event::Status) {
    inner = queue->submit(MarkerCommand{.action = [] {}}, {}, "action", {})->wait({});
  });
  EXPECT_EQ(inner, complete);
}

TEST_F(Queues, AWaitThatNoThreadCanEndIsAHang) {
  fill(*queue, 0, 1, 7, {device.create_host_event(at_line(3))});
  EXPECT_EQ(read(*queue, 0, 1)->wait(at_line(4)), waiting);
  ASSERT_THAT(kinds(), ElementsAre("hang"));
  EXPECT_EQ(findings()[0].location.value().line, 4U);
  EXPECT_EQ(findings()[0].related.at(0).location.line, 3U);
}

TEST_F(Queues, SoAreTwoThreadsThatBothWait) {
  const auto gate = device.create_host_event({});
  const std::jthread other([&] { EXPECT_EQ(gate->wait({}), waiting); });
  EXPECT_EQ(gate->wait({}), waiting);
  EXPECT_THAT(kinds(), ElementsAre("hang"));
}

TEST_F(Queues, AnotherThreadCanEndAWait) {
  const auto gate = device.create_host_event({});
  const std::jthread other([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(120));
    gate->finish(complete);
  });
  EXPECT_EQ(fill(*queue, 0, 1, 7, {gate})->wait({}), complete);
  EXPECT_THAT(kinds(), IsEmpty());
}

TEST_F(Queues, ThreadsShareTheDevice) {
  const auto work = [this](std::uint8_t index) {
    const auto own = device.create_queue(QueueOrder::in_order);
    for (int round = 0; round < 1000; ++round) fill(*own, index, 1, index);
    own->finish({});
  };
  {
    const std::array threads{std::jthread(work, 1), std::jthread(work, 2), std::jthread(work, 3)};
  }
  read(*queue, 1, 3)->wait({});
  EXPECT_THAT(std::span(host).first(3), ElementsAre(std::byte{1}, std::byte{2}, std::byte{3}));
  EXPECT_THAT(kinds(), IsEmpty());
}

class ImpatientQueues : public DeviceTest {
 protected:
  ImpatientQueues() : DeviceTest({.timeout_seconds = 0.01}) {}
};

TEST_F(ImpatientQueues, TheTimeLimitEndsAWaitBesideAnIdleThread) {
  std::promise<void> done;
  const std::jthread idle([ended = done.get_future()] { ended.wait(); });
  EXPECT_EQ(device.create_host_event({})->wait({}), waiting);
  done.set_value();
  ASSERT_THAT(kinds(), ElementsAre("hang"));
  EXPECT_THAT(findings()[0].notes, ElementsAre(HasSubstr("time limit")));
}

}  // namespace
}  // namespace gridsan
