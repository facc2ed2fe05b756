#include "cli/trial.hpp"

#include "cli/packed_findings.hpp"

namespace gridsan {

std::string encode_trials(const std::vector<Trial>& trials) { return pack(trials); }

std::vector<Trial> decode_trials(std::string_view bytes) { return unpack<std::vector<Trial>>(bytes).value(); }

}  // namespace gridsan
