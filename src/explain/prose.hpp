// An explanation in sentences, in the API's own words. The terminal and the page show the same ones.
#pragma once

#include <string>
#include <vector>

#include "explain/explanation.hpp"
#include "explain/measurement.hpp"

namespace gridsan {

using Sentences = std::vector<std::string>;

/// `64`, `16 x 16`.
std::string size_words(const Dim3& size, std::uint32_t dimensions);
/// `0.9%`, `75%`.
std::string percent_words(double share);
/// The launch as the API's host code gives it.
std::string call_words(const LaunchShape& shape, const ApiRules& api);
/// The launch as gridsan's options give it.
std::string option_words(const LaunchShape& shape, const ApiRules& api);
/// What a program must know if it takes `other` in place of the question's launch.
std::string change_words(const Question& question, const LaunchShape& other);
/// `threadgroup memory`
std::string resource_words(Occupancy::Resource resource, const ApiRules& api);
/// The resources that bound it, joined by `and`.
std::string limit_words(const Occupancy& occupancy, const ApiRules& api);

// Each needs the part of the explanation that it speaks of.
Sentences describe_split(const Question& question, const Explanation& explanation);
Sentences describe_residency(const Question& question, const Explanation& explanation);
Sentences describe_contest(const Question& question, const Explanation& explanation);

/// What was left out of a measurement, if anything.
Sentences describe_gaps(const Question& question, const Explanation& explanation,
                        const Measurement& measurement);
/// `1000 written (0..999), 24 untouched (1000..1023)`
std::string describe_coverage(const Coverage& coverage);
/// For a branch or an access that has bad passes.
std::string describe_tally(const SiteTally& tally, const Question& question, const DeviceProfile& device);

}  // namespace gridsan
