#include "analysis/prover.hpp"

#include <tuple>

#include "analysis/solver.hpp"
#include "analysis/thread_pair.hpp"
#include "ir/intrinsics.hpp"

namespace gridsan {
namespace {

constexpr std::size_t most_links = 5;

/// Something that must be impossible for two threads that start a lap of `around` together.
struct Question {
  enum class Fault : std::uint8_t { one_is_missing, operands_differ, caller_is_unnamed };
  Fault fault;
  Level level;
  llvm::BasicBlock* block;
  const llvm::Loop* around;
  llvm::Value* mask = nullptr;  ///< The second thread counts only if the first one's mask names it.
  llvm::Value* operand = nullptr;

  auto operator<=>(const Question&) const = default;
};

struct Answer {
  z3::check_result result = z3::unknown;
  bool assumes_whole_rows = false;
  bool assumes_whole_subgroups = false;
  llvm::BasicBlock* split = nullptr;  ///< The branch to blame, if it is one.
};

/// The loop in one lap of which a mask is voted on. The lanes that it names are in that lap.
const llvm::Loop* loop_of_vote(llvm::Value* mask, const KernelGraph& graph) {
  auto* const call = mask != nullptr ? llvm::dyn_cast<llvm::CallInst>(uncast(mask)) : nullptr;
  if (call == nullptr || intrinsic_of(call) != Intrinsic::collective) return nullptr;
  const auto what = constant_operand<GridsanCollective>(*call, 1);
  return what == gridsan_collective_ballot || what == gridsan_collective_match
             ? graph.loop_of(call->getParent())
             : nullptr;
}

std::string source_words(const llvm::Instruction& source) {
  if (query_of(&source)) return "the thread's id comes in here";
  if (intrinsic_of(&source) == Intrinsic::collective) return "this gives threads different values";
  if (intrinsic_of(&source) == Intrinsic::atomic) return "this atomic gives each thread its own value";
  return llvm::isa<llvm::LoadInst>(source) ? "what this reads can change from one thread's read to the next"
                                           : "this can differ between threads";
}

}  // namespace

class Prover::State {
 public:
  State(const KernelGraph& graph, const KernelFacts& facts, LaunchLimits limits)
      : graph_(graph), facts_(facts), limits_(std::move(limits)), memory_(graph) {}

  Proof prove(const std::function<bool()>& has_time) {
    Proof proof;
    for (const auto [index, meeting] : llvm::enumerate(graph_.meetings())) {
      for (const Question& question : questions_for(meeting)) {
        const auto [entry, is_new] = answers_.try_emplace(question);
        if (is_new && has_time()) entry->second = decide(question);
        const Answer& answer = entry->second;
        proof.needs_whole_rows |= answer.assumes_whole_rows;
        if (answer.result == z3::unsat) {
          proof.needs_whole_subgroups |= answer.assumes_whole_subgroups;
          continue;
        }
        open_.insert_or_assign(index, question);
        proof.doubts.push_back(describe(index, question, answer));
        break;
      }
    }
    return proof;
  }

  void suggest(const Doubt& doubt, Reach reach, bool wants_stayers, const std::function<bool()>& has_time,
               const std::function<bool(const Candidate&)>& is_enough) {
    const Question& question = open_.at(doubt.barrier);
    LaunchTerms launch(context(), facts_, limits_);
    ThreadPair pair = pair_for(question, launch);
    z3::expr fault = assuming(answers_.at(question), formula(question, pair, launch), launch);
    std::vector<z3::expr> manners{context().bool_val(true)};
    if (wants_stayers && question.level == Level::group)
      manners.insert(manners.begin(), pair.stays_until(question.block, Level::live_lanes, 1));
    std::ignore = pair.facts();
    const std::vector<InputRead> reads = pair.reads();
    fault = fault && pair.facts();
    fault = fault && launch.is_replayable();

    const std::vector<z3::expr> wishes =
        reach == Reach::near ? near_wishes(pair, launch) : far_wishes(pair, launch);
    for (const z3::expr& manner : manners) {
      for (const z3::expr& wish : wishes) {
        if (!has_time()) return;
        const Solution solution = solve(fault && manner && wish);
        if (solution.model && is_enough(launch.read(*solution.model, reads))) return;
      }
    }
  }

 private:
  /// With the group's size fixed, little is left that is hard to solve.
  [[nodiscard]] std::vector<z3::expr> with_each_size(const z3::expr& wish, const LaunchTerms& launch) const {
    const std::uint64_t lanes = limits_.subgroup_size;
    std::vector<z3::expr> wishes;
    for (const Dim3& size : {Dim3{2 * lanes, 1, 1}, Dim3{lanes, 4, 1}, Dim3{lanes, lanes, 1}, Dim3{8, 8, 8},
                             Dim3{max_group_threads, 1, 1}}) {
      const z3::expr sized = wish && launch.has_size(size);
      if (llvm::none_of(wishes, [&](const z3::expr& other) { return z3::eq(other, sized); }))
        wishes.push_back(sized);
    }
    return wishes;
  }

  std::vector<z3::expr> near_wishes(ThreadPair& pair, const LaunchTerms& launch) const {
    const z3::expr is_simple =
        pair.is_plausible() && pair.has_laps_up_to(1024) && launch.is_one_whole_group();
    const z3::expr is_small = is_simple && launch.has_small_arguments();
    std::vector<z3::expr> wishes = with_each_size(is_simple, launch);
    wishes.insert(wishes.begin(), {with_each_size(is_small && pair.has_laps_up_to(0), launch).front(),
                                   with_each_size(is_small, launch).front()});
    return wishes;
  }

  std::vector<z3::expr> far_wishes(ThreadPair& pair, const LaunchTerms& launch) const {
    const z3::expr is_likely = pair.is_plausible() && pair.has_laps_up_to(1024);
    std::vector<z3::expr> wishes;
    for (const std::uint64_t groups : {1 << 5, 1 << 13, 1 << 18})
      llvm::append_range(wishes, with_each_size(is_likely && launch.ends_with_this_group(groups), launch));
    wishes.push_back(is_likely && launch.is_one_whole_group());
    wishes.push_back(pair.has_laps_up_to(1 << 16) && launch.ends_with_this_group(1 << 5));
    return wishes;
  }

  z3::context& context() { return context_ ? *context_ : context_.emplace(); }

  const Uniformity& uniformity(Level level) {
    return uniformities_.try_emplace(level, graph_, memory_, level, limits_.subgroup_size, is_one_row())
        .first->second;
  }

  [[nodiscard]] bool is_one_row() const {
    const auto is_flat = [&](std::size_t axis) {
      return (facts_.reads_axis.at(axis) ? limits_.most_size : limits_.least_size).at(axis) == 1;
    };
    return is_flat(1) && is_flat(2);
  }

  std::vector<Question> questions_for(const Meeting& meeting) {
    using enum Question::Fault;
    llvm::BasicBlock* const block = meeting.call->getParent();
    if (graph_.is_dropped(block, Level::group)) return {};
    const Uniformity& known = uniformity(meeting.level);
    const auto* const fixed = llvm::dyn_cast_or_null<llvm::ConstantInt>(meeting.mask);
    llvm::Value* const mask =
        fixed != nullptr && fixed->getValue().countr_one() >= limits_.subgroup_size ? nullptr : meeting.mask;
    const llvm::Loop* const innermost = graph_.loop_of(block);

    // From the inside out, and reversed at the end.
    std::vector<Question> questions;
    const auto require_same = [&](llvm::Value* operand) {
      if (known.varies_in(operand, block))
        questions.push_back({operands_differ, meeting.level, block, innermost, mask, operand});
    };
    const auto require_arrival = [&](llvm::BasicBlock* at, const llvm::Loop* around, llvm::Value* named_by) {
      if (!known.splits_of(at).empty())
        questions.push_back({one_is_missing, meeting.level, at, around, named_by});
    };
    for (llvm::Value* operand : meeting.alike) require_same(operand);
    if (mask != nullptr) {
      require_same(mask);
      questions.push_back({caller_is_unnamed, meeting.level, block, innermost, nullptr, mask});
    }
    if (known.splits_of(block).empty()) return questions;
    require_arrival(block, innermost, mask);
    const llvm::Loop* const voted = loop_of_vote(mask, graph_);
    for (const llvm::Loop* loop = innermost; loop != nullptr && !loop->contains(voted);
         loop = loop->getParentLoop()) {
      llvm::Value* const lasting = mask != nullptr && is_invariant(mask, *loop, graph_) ? mask : nullptr;
      require_arrival(loop->getLoopLatch(), loop, lasting);
      require_arrival(loop->getHeader(), loop->getParentLoop(), lasting);
    }
    std::ranges::reverse(questions);
    return questions;
  }

  ThreadPair pair_for(const Question& question, LaunchTerms& launch) {
    return {{graph_, memory_, uniformity(question.level), question.level, question.around}, launch};
  }

  static z3::expr fault_of(const Question& question, ThreadPair& pair, const LaunchTerms& launch) {
    const z3::expr is_there = pair.reaches(question.block, 0);
    if (question.fault == Question::Fault::caller_is_unnamed)
      return is_there && !launch.names(pair.value(question.operand, 0), 0);
    const z3::expr is_other_there = pair.reaches(question.block, 1);
    return is_there && launch.are_distinct() &&
           (question.fault == Question::Fault::one_is_missing
                ? !is_other_there
                : is_other_there && pair.value(question.operand, 0) != pair.value(question.operand, 1));
  }

  static z3::expr setting_of(const Question& question, ThreadPair& pair, const LaunchTerms& launch) {
    z3::expr all = launch.is_valid();
    if (question.level != Level::group) all = all && launch.share_subgroup();
    if (question.mask != nullptr) all = all && launch.names(pair.value(question.mask, 0), 1);
    for (const Thread thread : {0, 1}) {
      all = all && pair.stays_until(question.block, question.level, thread);
      if (question.around != nullptr) all = all && pair.reaches(question.around->getHeader(), thread);
    }
    return all;
  }

  static z3::expr formula(const Question& question, ThreadPair& pair, const LaunchTerms& launch) {
    const z3::expr fault = fault_of(question, pair, launch);
    return fault && setting_of(question, pair, launch);
  }

  static z3::expr assuming(const Answer& answer, z3::expr formula, const LaunchTerms& launch) {
    if (answer.assumes_whole_rows) formula = formula && launch.has_whole_rows();
    return answer.assumes_whole_subgroups ? formula && launch.has_whole_subgroups() : formula;
  }

  /// Whether the question is about a subgroup, and nobody has said how groups are cut into those.
  [[nodiscard]] bool is_width_open(const Question& question) const {
    return question.level != Level::group && limits_.least_size != limits_.most_size &&
           limits_.most_size[0] >= limits_.subgroup_size;
  }

  Answer decide(const Question& question) {
    LaunchTerms launch(context(), facts_, limits_);
    ThreadPair pair = pair_for(question, launch);
    const z3::expr fault = fault_of(question, pair, launch);
    if (fault.simplify().is_false()) return {.result = z3::unsat};
    z3::expr setting = setting_of(question, pair, launch);
    setting = setting && pair.facts();

    // A kernel that takes each row for a subgroup, or each subgroup for whole, is right in every launch that
    // it was written for. But nothing is assumed that would keep all threads from the place.
    Answer answer;
    Solution solution = refute(setting && fault);
    const auto may_assume = [&](const z3::expr& example) {
      return solution.result != z3::unsat && is_width_open(question) &&
             solve(setting && example && pair.reaches(question.block, 0)).result == z3::sat;
    };
    if (!is_one_row() && may_assume(launch.has_size({limits_.subgroup_size, 2, 1}))) {
      answer.assumes_whole_rows = true;
      solution = refute(assuming(answer, setting && fault, launch));
    }
    if ((is_one_row() || answer.assumes_whole_rows) && may_assume(launch.has_whole_subgroups())) {
      answer.assumes_whole_subgroups = true;
      solution = refute(assuming(answer, setting && fault, launch));
    }
    answer.result = solution.result;
    if (solution.model && question.fault == Question::Fault::one_is_missing)
      answer.split = split_in(*solution.model, question, pair);
    return answer;
  }

  llvm::BasicBlock* split_in(const z3::model& model, const Question& question, ThreadPair& pair) {
    for (llvm::BasicBlock* split : uniformity(question.level).splits_of(question.block)) {
      llvm::Value* const condition = condition_of(*split);
      const z3::expr parts = pair.reaches(split, 0) && pair.reaches(split, 1) &&
                             pair.value(condition, 0) != pair.value(condition, 1);
      if (model.eval(parts, true).is_true()) return split;
    }
    return nullptr;
  }

  Doubt describe(std::size_t index, const Question& question, const Answer& answer) {
    const Meeting& meeting = graph_.meetings()[index];
    const Uniformity& known = uniformity(question.level);
    Doubt doubt{.barrier = index,
                .position = graph_.position_of(*meeting.call),
                .spans_group = meeting.level == Level::group,
                .has_mask = meeting.level == Level::live_lanes,
                .may_leave_out_caller = question.fault == Question::Fault::caller_is_unnamed,
                .solver_gave_up = answer.result == z3::unknown,
                .cause = meeting.call};
    if (doubt.may_leave_out_caller) return doubt;
    if (question.fault == Question::Fault::operands_differ) {
      doubt.chain = links(known.chain_to(question.operand, question.block));
      return doubt;
    }
    llvm::BasicBlock* const split =
        answer.split != nullptr ? answer.split : known.splits_of(question.block).front();
    llvm::Value* const condition = condition_of(*split);
    doubt.cause = split;
    const std::vector<llvm::Instruction*> chain = known.chain_to(condition, split);
    doubt.chain = links(chain);
    // The branch of `a && b` is placed at its statement, and the test at the operator.
    SourcePosition place = graph_.position_of(*split->getTerminator());
    for (const llvm::Instruction* step : chain)
      if (llvm::isa<llvm::CmpInst>(step) && graph_.position_of(*step).line == place.line)
        place = graph_.position_of(*step);
    if (doubt.chain.size() > 1 && doubt.chain.back().position.line == place.line) doubt.chain.pop_back();
    doubt.chain.push_back({place, doubt.spans_group ? "this condition splits the group"
                                                    : "this condition splits the subgroup"});
    return doubt;
  }

  /// One for each line.
  [[nodiscard]] std::vector<Link> links(const std::vector<llvm::Instruction*>& chain) const {
    std::vector<Link> all;
    for (const llvm::Instruction* step : chain) {
      const SourcePosition position = graph_.position_of(*step);
      const auto is_on_line = [&](const Link& link) {
        return link.position.line == position.line && link.position.file == position.file;
      };
      if (position.line == 0 || llvm::any_of(all, is_on_line)) continue;
      std::string what = step->isTerminator() ? "it decides this branch" : "this depends on it";
      all.push_back({position, all.empty() ? source_words(*chain.front()) : std::move(what)});
    }
    if (all.size() > most_links) all.erase(all.begin() + 2, all.end() - (most_links - 2));
    return all;
  }

  const KernelGraph& graph_;
  const KernelFacts& facts_;
  LaunchLimits limits_;
  MemoryModel memory_;
  std::map<Level, Uniformity> uniformities_;
  std::optional<z3::context> context_;  ///< Most kernels never need one.
  std::map<Question, Answer> answers_;
  std::map<std::size_t, Question> open_;  ///< By barrier.
};

Prover::Prover(const KernelGraph& graph, const KernelFacts& facts, LaunchLimits limits)
    : state_(std::make_unique<State>(graph, facts, std::move(limits))) {}

Prover::~Prover() = default;

Proof Prover::prove(const std::function<bool()>& has_time) { return state_->prove(has_time); }

void Prover::suggest(const Doubt& doubt, Reach reach, bool wants_stayers,
                     const std::function<bool()>& has_time,
                     const std::function<bool(const Candidate&)>& is_enough) {
  state_->suggest(doubt, reach, wants_stayers, has_time, is_enough);
}

}  // namespace gridsan
