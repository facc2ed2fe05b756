// A picture as JSON: in the journal, in the report, and so on the page.
#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>

#include "findings/picture.hpp"

namespace gridsan {

nlohmann::ordered_json write_picture(const Picture& picture);

/// Null if it shows no launch that can be. Throws nlohmann's exceptions if it has the wrong form.
std::shared_ptr<const Picture> read_picture(const nlohmann::ordered_json& json);

}  // namespace gridsan
