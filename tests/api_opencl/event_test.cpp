// Queues, events and the order between commands.
#include <future>
#include <mutex>

#include "fixture.hpp"

namespace gridsan {
namespace {

class Events : public OpenclTest {
 protected:
  static cl_int status_of(cl_event event) {
    return query<cl_int>(clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
  }

  static cl_event fill(cl_command_queue on, cl_mem buffer, cl_int value, cl_event after = nullptr) {
    cl_event done = nullptr;
    EXPECT_EQ(
        clEnqueueFillBuffer(on, buffer, &value, 4, 0, 4, after ? 1 : 0, after ? &after : nullptr, &done),
        CL_SUCCESS);
    return done;
  }
};

TEST_F(Events, AUserEventHoldsBackAnInOrderQueue) {
  cl_mem buffer = make_buffer({0});
  cl_event gate = clCreateUserEvent(context, nullptr);
  fill(queue, buffer, 1, gate);
  cl_event second = fill(queue, buffer, 2);
  EXPECT_EQ(status_of(gate), CL_SUBMITTED);
  EXPECT_EQ(status_of(second), CL_QUEUED);
  clSetUserEventStatus(gate, CL_COMPLETE);
  EXPECT_EQ(clWaitForEvents(1, &second), CL_SUCCESS);
  EXPECT_EQ(read(buffer), Ints{2});
  expect_refusal(clSetUserEventStatus(gate, CL_COMPLETE), CL_INVALID_OPERATION, "has been set before");
  expect_refusal(clSetUserEventStatus(second, CL_COMPLETE), CL_INVALID_EVENT, "not a user event");
}

TEST_F(Events, AFailedUserEventFailsWhatWaitsForIt) {
  cl_mem buffer = make_buffer({0});
  cl_event gate = clCreateUserEvent(context, nullptr);
  cl_event doomed = fill(queue, buffer, 1, gate);
  clSetUserEventStatus(gate, -99);
  EXPECT_EQ(status_of(gate), -99);
  EXPECT_EQ(clWaitForEvents(1, &doomed), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  EXPECT_LT(status_of(doomed), 0);
  EXPECT_EQ(read(buffer), Ints{0});
}

TEST_F(Events, ABarrierOrdersAnOutOfOrderQueue) {
  cl_command_queue unordered = make_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  cl_mem buffer = make_buffer({0});
  cl_event gate = clCreateUserEvent(context, nullptr);
  fill(unordered, buffer, 1, gate);
  EXPECT_EQ(status_of(fill(unordered, make_buffer({0}), 1)), CL_COMPLETE);
  clEnqueueBarrierWithWaitList(unordered, 0, nullptr, nullptr);
  EXPECT_EQ(status_of(fill(unordered, buffer, 2)), CL_QUEUED);
  clSetUserEventStatus(gate, CL_COMPLETE);
  clFinish(unordered);
  EXPECT_EQ(read(buffer), Ints{2});
}

TEST_F(Events, QueuesRaceUnlessAnEventOrdersThem) {
  cl_command_queue other = make_queue();
  cl_mem ordered = make_buffer({0});
  fill(queue, ordered, 2, fill(other, ordered, 1));
  EXPECT_EQ(read(ordered), Ints{2});
  EXPECT_TRUE(take_findings().empty());

  cl_mem racy = make_buffer({0});
  fill(other, racy, 1);
  EXPECT_EQ(read(racy), Ints{1});
  expect_finding(Kind::data_race, "");
}

TEST_F(Events, WaitListsAreChecked) {
  cl_event released = clCreateUserEvent(context, nullptr);
  clSetUserEventStatus(released, CL_COMPLETE);
  clReleaseEvent(released);
  expect_refusal(clEnqueueMarkerWithWaitList(queue, 1, nullptr, nullptr), CL_INVALID_EVENT_WAIT_LIST,
                 "is null");
  expect_refusal(clEnqueueMarkerWithWaitList(queue, 0, &released, nullptr), CL_INVALID_EVENT_WAIT_LIST,
                 "given as 0");
  expect_refusal(clEnqueueMarkerWithWaitList(queue, 1, &released, nullptr), CL_INVALID_EVENT_WAIT_LIST,
                 "`event_wait_list[0]` is a cl_event that has been released");
}

TEST_F(Events, ACallbackMayUseAnEventThatWasReleased) {
  cl_event gate = clCreateUserEvent(context, nullptr);
  cl_event done = fill(queue, make_buffer({0}), 1, gate);
  static std::promise<cl_int> seen;
  seen = {};
  const auto future = seen.get_future().share();
  clSetEventCallback(
      done, CL_COMPLETE, [](cl_event event, cl_int, void*) { seen.set_value(status_of(event)); }, nullptr);
  clReleaseEvent(done);
  clSetUserEventStatus(gate, CL_COMPLETE);
  EXPECT_EQ(future.get(), CL_COMPLETE);
}

TEST_F(Events, ACallbackMayTakeALockThatItsSetterHolds) {
  static std::mutex mutex;
  static std::promise<void> called;
  called = {};
  const auto future = called.get_future();
  cl_event done = fill(queue, make_buffer({0}), 1);
  {
    const std::scoped_lock held(mutex);
    clSetEventCallback(
        done, CL_COMPLETE,
        [](cl_event, cl_int, void*) {
          const std::scoped_lock lock(mutex);
          called.set_value();
        },
        nullptr);
  }
  future.wait();
}

TEST_F(Events, CallbacksChain) {
  struct Chain {
    cl_command_queue queue;
    int links_left = 5000;
    std::promise<void> ended;

    static void CL_CALLBACK extend(cl_event, cl_int, void* data) {
      auto& chain = *static_cast<Chain*>(data);
      if (--chain.links_left == 0) {
        chain.ended.set_value_at_thread_exit();
        return;
      }
      cl_event next = nullptr;
      clEnqueueMarkerWithWaitList(chain.queue, 0, nullptr, &next);
      clSetEventCallback(next, CL_COMPLETE, extend, data);
      clReleaseEvent(next);
    }
  } chain{.queue = queue};
  const auto ended = chain.ended.get_future();
  Chain::extend(nullptr, CL_COMPLETE, &chain);
  ended.wait();
}

TEST_F(Events, ProfilingNeedsAQueueThatAsksForIt) {
  cl_event timed = fill(make_queue(CL_QUEUE_PROFILING_ENABLE), make_buffer({0}), 1);
  clWaitForEvents(1, &timed);
  cl_ulong earlier = 1;
  for (cl_profiling_info name = CL_PROFILING_COMMAND_QUEUED; name <= CL_PROFILING_COMMAND_COMPLETE; ++name) {
    const auto time = query<cl_ulong>(clGetEventProfilingInfo, timed, name);
    EXPECT_GE(time, earlier);
    earlier = time;
  }
  cl_event untimed = fill(queue, make_buffer({0}), 1);
  expect_refusal(
      clGetEventProfilingInfo(untimed, CL_PROFILING_COMMAND_END, sizeof earlier, &earlier, nullptr),
      CL_PROFILING_INFO_NOT_AVAILABLE, "does not record times");
}

}  // namespace
}  // namespace gridsan
