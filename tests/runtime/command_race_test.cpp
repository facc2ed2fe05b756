#include "device_test.hpp"

namespace gridsan {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class CommandRaces : public DeviceTest {
 protected:
  std::shared_ptr<Queue> another(QueueOrder order = QueueOrder::in_order) {
    return device.create_queue(order);
  }
};

TEST_F(CommandRaces, AFindingHasBothSides) {
  fill(*queue, 0, 64, 1);
  read(*another(), 32, 64);
  ASSERT_THAT(kinds(), ElementsAre("data-race"));
  const Finding race = findings()[0];
  EXPECT_EQ(race.severity, Severity::error);
  EXPECT_EQ(race.message,
            "`read` reads bytes of a buffer that `fill` writes, and nothing orders the two commands");
  EXPECT_EQ(race.label, "`read` reads bytes 32 to 63");
  EXPECT_EQ(race.location.value().line, 20U);
  ASSERT_EQ(race.related.size(), 2U);
  EXPECT_EQ(race.related[0].location.line, 10U);
  EXPECT_EQ(race.related[1].location.line, 1U);
  EXPECT_THAT(race.notes, testing::Contains(HasSubstr("different queues, 1 and 2")));
}

TEST_F(CommandRaces, EitherOrderIsOneDefect) {
  const auto other = another();
  fill(*queue, 0, 4, 1);
  read(*other, 0, 4);
  fill(*queue, 0, 4, 2);
  EXPECT_THAT(kinds(), ElementsAre("data-race"));
}

TEST_F(CommandRaces, EventsAndHostWaitsOrder) {
  const auto other = another();
  read(*other, 0, 4, {fill(*queue, 0, 4, 1)})->wait({});
  fill(*queue, 0, 4, 2)->poll();
  read(*other, 0, 4);
  other->finish({});
  fill(*queue, 0, 4, 3);
  EXPECT_THAT(kinds(), IsEmpty());
}

TEST_F(CommandRaces, AHostEventPassesOnWhatTheHostHasSeen) {
  const auto gate = device.create_host_event({});
  read(*another(), 0, 4, {gate});
  fill(*queue, 0, 4, 1)->wait({});
  gate->finish(Event::Status::complete);
  EXPECT_THAT(kinds(), IsEmpty());
}

TEST_F(CommandRaces, ACallbackAloneOrdersNothing) {
  fill(*queue, 0, 4, 1)->on_finish([](Event::Status) {});
  read(*another(), 0, 4);
  EXPECT_THAT(kinds(), ElementsAre("data-race"));
}

TEST_F(CommandRaces, ReleasingAQueueIsNoWait) {
  fill(*queue, 0, 4, 1);
  queue = nullptr;
  read(*another(), 0, 4);
  EXPECT_THAT(kinds(), ElementsAre("data-race"));
}

TEST_F(CommandRaces, InterleavedRowsDoNotRace) {
  const auto other = another();
  const auto column = [this](std::uint64_t x) {
    return FillCommand{.to = {.memory = buffer, .offset = x, .row_pitch = 2},
                       .extent = {1, 50, 1},
                       .pattern = {std::byte{1}}};
  };
  queue->submit(column(0), {}, "fill", {});
  other->submit(column(1), {}, "fill", {});
  EXPECT_THAT(kinds(), IsEmpty());
}

TEST_F(CommandRaces, WritingTheSameValuesIsAWarning) {
  const auto other = another();
  fill(*queue, 0, 8, 1);
  fill(*other, 4, 8, 1);
  EXPECT_EQ(findings().at(0).severity, Severity::warning);
  fill(*other, 4, 8, 2);
  EXPECT_EQ(findings().at(0).severity, Severity::error);
}

TEST_F(CommandRaces, ACrowdOutOfOrderIsClean) {
  queue = another(QueueOrder::out_of_order);
  for (std::uint32_t index = 0; index < crowd; ++index) fill(*queue, index, 1, 1);
  queue->submit(MarkerCommand{.waits_for_earlier = true, .holds_later = true}, {}, "barrier", {});
  Events reads;
  for (std::uint32_t index = 0; index < crowd; ++index) reads.push_back(read(*queue, 0, 16));
  for (const auto& event : reads) event->wait({});
  fill(*queue, 0, crowd, 2);
  EXPECT_THAT(kinds(), IsEmpty());
}

TEST_F(CommandRaces, ACrowdThatAllRacesIsOneFinding) {
  queue = another(QueueOrder::out_of_order);
  for (std::uint32_t index = 0; index < crowd / 10; ++index) fill(*queue, 0, 4, index);
  EXPECT_THAT(kinds(), ElementsAre("data-race"));
}

}  // namespace
}  // namespace gridsan
