// The jobs of a .metal file. Each kernel is made in its own job, as making all of a large library takes long.
//
// A function constant that the user has not pinned is left undefined for the proof, which then holds for all
// its values. Launches need values, so they are made with a few choices, and are judged like any other
// argument: one that splits a group is enough, while a defect in memory must show with all.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cli/check_jobs.hpp"
#include "cli/metal_file.hpp"
#include "findings/finding_set.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

using Progress = std::function<void(const KernelReport&)>;

struct Choice {
  const char* truth;
  const char* number;
};
constexpr std::array choices{Choice{"true", "1"}, Choice{"false", "2"}, Choice{"true", "4"},
                             Choice{"false", "0"}};

bool is_about_memory(const Finding& finding) {
  return !is_about_barriers(finding) && finding.kind != Kind::unsupported;
}

class MetalCheck {
 public:
  /// `file` names the kernel.
  MetalCheck(const metal::Library& library, const LaunchOptions& file, const CheckContext& context,
             const Budget& budget)
      : library_(library), file_(file), context_(context), budget_(budget) {
    const metal::ConstantValues pinned = read_constants(library, file.constants);
    open_ = library.constants_of(*file.kernel);
    std::erase_if(open_, [&](const metal::FunctionConstant& each) { return pinned.contains(each.index); });
  }

  KernelReport run(const Progress& on_progress) {
    if (open_.empty()) return check(file_, Effort::everything, on_progress);
    KernelReport report = prove();
    on_progress(report);
    for (const Choice& choice : choices) {
      const bool is_first = &choice == choices.data();
      const bool has_suspects = std::ranges::any_of(suspects_, is_about_memory);
      if (!is_first && !has_suspects && report.barriers != Barriers::unknown) break;
      absorb(check(with(choice), is_first || has_suspects ? Effort::everything : Effort::barriers), is_first,
             report);
      on_progress(report);
    }
    std::ranges::copy_if(suspects_, std::back_inserter(report.findings), is_about_memory);
    return report;
  }

 private:
  KernelReport check(
      const LaunchOptions& file, Effort effort, const Progress& on_progress = [](const KernelReport&) {}) {
    metal::BuildResult built = library_.build({.kernels = {*file.kernel},
                                               .constants = read_constants(library_, file.constants),
                                               .spreads_argument_buffers = true});
    if (built.status != metal::BuildResult::Status::ok)
      throw std::runtime_error(std::string(trim(built.log)));
    return check_kernel(make_target(built.module, 0, metal_rules, file, context_), effort, budget_,
                        on_progress);
  }

  [[nodiscard]] LaunchOptions with(const Choice& choice) const {
    LaunchOptions file = file_;
    for (const metal::FunctionConstant& constant : open_) {
      const std::vector lanes(constant.layout.scalars.size(),
                              constant.type_name.starts_with("bool") ? choice.truth : choice.number);
      file.constants.push_back(fmt::format("{}={}", constant.name, fmt::join(lanes, ",")));
    }
    return file;
  }

  /// Where a constant's being undefined decides what is compiled, no one build stands for all.
  KernelReport prove() {
    KernelReport report;
    bool is_general = std::ranges::all_of(open_, &metal::FunctionConstant::is_required);
    try {
      report = check(file_, Effort::proof);
    } catch (const std::runtime_error&) {
      is_general = false;
    }
    if (is_general) return report;
    KernelReport defined = check(with(choices.front()), Effort::proof);
    report.inputs.insert(defined.inputs.begin(), defined.inputs.end());
    report.barrier_count = std::max(report.barrier_count, defined.barrier_count);
    if (report.barrier_count == 0) return defined;
    const auto function = std::ranges::find(library_.functions(), *file_.kernel, &metal::Function::name);
    report.barriers = Barriers::unknown;
    report.findings = {describe_undecided(*file_.kernel, place_of(function->position),
                                          "its code depends on which function constants --constant defines")};
    return report;
  }

  void absorb(const KernelReport& one, bool is_first, KernelReport& all) {
    all.launches += one.launches;
    if (one.barriers == Barriers::reproduced && std::exchange(all.barriers, one.barriers) != one.barriers) {
      std::erase_if(all.findings, is_about_barriers);
      std::ranges::copy_if(one.findings, std::back_inserter(all.findings), is_about_barriers);
    }
    if (is_first) {
      suspects_ = one.findings;
      std::ranges::copy_if(one.findings, std::back_inserter(all.findings),
                           [](const Finding& each) { return each.kind == Kind::unsupported; });
    }
    std::erase_if(suspects_, [&](const Finding& suspect) {
      return std::ranges::count(one.findings, defect_key(suspect), defect_key) == 0;
    });
  }

  const metal::Library& library_;
  const LaunchOptions& file_;
  const CheckContext& context_;
  const Budget& budget_;
  std::vector<metal::FunctionConstant> open_;
  std::vector<Finding> suspects_;  ///< What each choice so far has shown.
};

}  // namespace

std::vector<CheckJob> metal_jobs(const LaunchOptions& file, const CheckContext& context) {
  const std::shared_ptr<const metal::Library> library = open_metal_file(file);
  read_constants(*library, file.constants);
  std::vector<KernelSignature> kernels;
  for (const metal::Function& function : library->functions())
    if (function.stage == metal::Stage::kernel)
      kernels.push_back({.name = function.name, .symbol = function.name, .position = function.position});

  std::vector<CheckJob> jobs;
  for (const std::size_t index : wanted_kernels(kernels, file)) {
    LaunchOptions own = file;
    own.kernel = kernels[index].name;
    jobs.push_back({.name = kernels[index].name,
                    .place = place_of(kernels[index].position),
                    .check = [library, own, &context](const Budget& budget, const Progress& on_progress) {
                      return MetalCheck(*library, own, context, budget).run(on_progress);
                    }});
  }
  return jobs;
}

}  // namespace gridsan
