#include "page/page.hpp"

#include "page/page_data.hpp"

namespace gridsan {
namespace {

constexpr std::string_view frame =
#include "page_html.inc"
    ;
constexpr std::string_view style =
#include "page_css.inc"
    ;
constexpr std::string_view script =
#include "page_js.inc"
    ;

/// Inside a script element, only a `<` can start markup. In JSON it stands only in strings.
std::string without_markup(std::string_view json) {
  std::string text;
  for (const char letter : json) text += letter == '<' ? "\\u003c" : std::string_view(&letter, 1);
  return text;
}

void fill(std::string& page, std::string_view slot, std::string_view contents) {
  page.replace(page.find(slot), slot.size(), contents);
}

}  // namespace

std::string render_page(const Report& report, std::string_view explanation) {
  std::string page(frame);
  fill(page, "{{style}}", style);
  fill(page, "{{script}}", script);
  // Last, since it may hold anything, the name of a slot too.
  fill(page, "{{data}}", without_markup(page_data(report, explanation)));
  return page;
}

}  // namespace gridsan
