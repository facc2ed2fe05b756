#include "engine/dispatch.hpp"

#include <bit>

#include "engine/describe_access.hpp"
#include "engine/describe_values.hpp"
#include "engine/elements.hpp"
#include "engine/images.hpp"
#include "engine/memory_access.hpp"
#include "engine/observer.hpp"
#include "engine/plain_texels.hpp"
#include "engine/print.hpp"

namespace gridsan {
namespace {

const Object& object_at(std::uint64_t view) {
  return static_cast<const Object&>(*std::bit_cast<const ObjectView*>(view));
}

void halt(const Actor& actor, Kind kind) {
  actor.group.report({actor.site_id, kind}, [&] { return describe_halt(actor); });
  actor.launch().abandon();
}

void serve(const Actor& actor, std::uint64_t a, std::uint64_t b) {
  Group& group = actor.group;
  std::uint64_t& answer = group.operands[0];
  switch (actor.site.kind) {
    case SiteKind::load: return load(actor, object_at(a), b);
    case SiteKind::store: return store(actor, object_at(a), b);
    case SiteKind::atomic: return atomic(actor, object_at(a), b);
    case SiteKind::fence:
      return group.ordering().fence(actor.thread, a, b, static_cast<GridsanScope>(group.operands[0] & 3));
    case SiteKind::lookup:
      answer = std::bit_cast<std::uint64_t>(static_cast<const ObjectView*>(&group.look_up(a)));
      return;
    case SiteKind::space: answer = static_cast<std::uint64_t>(group.look_up(a).space); return;
    case SiteKind::allocate: answer = actor.launch().plan().heap.allocate(actor, a); return;
    case SiteKind::free: return actor.launch().plan().heap.free(actor, a);
    case SiteKind::image_read:
      if (!read_plain_texel(actor, object_at(a), b)) read_image(actor, object_at(a), b);
      return;
    case SiteKind::image_write: return write_image(actor, object_at(a));
    case SiteKind::image_query:
      answer = query_image(actor, object_at(a), static_cast<GridsanImageQuery>(b));
      return;
    case SiteKind::print: answer = print(actor, a) ? 0 : -1; return;
    case SiteKind::use: return report_use(actor, a);
    case SiteKind::narrowing:
      return group.report({actor.site_id, Kind::index_overflow},
                          [&] { return describe_narrowing(actor, a); });
    case SiteKind::lane_index:
      return group.report({actor.site_id, Kind::out_of_bounds},
                          [&] { return describe_lane_index(actor, a); });
    case SiteKind::element: return report_bad_element(actor, object_at(a), b != 0);
    case SiteKind::loop: return group.check_time(actor.thread, actor.site_id);
    case SiteKind::trap: return halt(actor, Kind::assertion);
    case SiteKind::bad_call: return halt(actor, Kind::invalid_access);
    case SiteKind::unsupported: return halt(actor, Kind::unsupported);
    case SiteKind::group_copy: return group.copies().note_call(actor, object_at(a), object_at(b));
    case SiteKind::observe:
      if (Observer* const observer = group.observer()) observer->note_probe(actor, a, b);
      return;
    default: return;
  }
}

}  // namespace

void dispatch(GroupState* state, SiteId site, std::uint32_t thread, std::uint64_t a,
              std::uint64_t b) noexcept {
  auto& group = static_cast<Group&>(*state);
  group.worker().answer();
  group.caller = thread;
  try {
    serve({group, thread, site}, a, b);
  } catch (const std::exception&) {
    group.launch().give_up(group.worker());
    // The thread goes on to its next stop, so a lookup must still give it a view.
    const GlobalObjects& objects = group.launch().objects();
    group.operands[0] =
        std::bit_cast<std::uint64_t>(static_cast<const ObjectView*>(&objects.at(objects.count())));
    group.fuel = group.abandoned = 1;
  }
  group.caller.reset();
}

}  // namespace gridsan
