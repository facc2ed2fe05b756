// All that `gridsan explain` has to say, and its two forms.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "explain/explanation.hpp"
#include "explain/measurement.hpp"
#include "report/style.hpp"

namespace gridsan {

struct Answer {
  Question question;
  std::vector<Explanation> explanations;   ///< One for each device. The first is given in full.
  std::optional<Measurement> measurement;  ///< On the first device.
  bool lacks_arguments = false;            ///< There is a kernel, but nothing to run it with.
};

std::string render_answer_text(const Answer& answer, Style style);

/// The members that it adds to the JSON report, one to a line.
std::string render_answer_json(const Answer& answer);

}  // namespace gridsan
