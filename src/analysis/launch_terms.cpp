#include "analysis/launch_terms.hpp"

#include <llvm/ADT/APFloat.h>

#include <bit>
#include <span>

#include "abi/addresses.hpp"

namespace gridsan {
namespace {

constexpr std::uint64_t most_axis_threads = (std::uint64_t{1} << 31) - 1;
constexpr std::uint64_t most_replayed_groups = 1 << 18;
constexpr std::uint64_t most_replayed_threads = 1 << 22;
constexpr std::uint64_t largest_ordinary_argument = 1024;

/// Zero for an infinity or a NaN.
long double number_from(ScalarType type, std::uint64_t bits) {
  const llvm::APInt word(8 * size_of(type), bits);
  if (is_integer(type)) return is_signed_integer(type) ? static_cast<long double>(word.getSExtValue()) : bits;
  const auto semantics = [&]() -> const llvm::fltSemantics& {
    switch (type) {
      case ScalarType::f16: return llvm::APFloat::IEEEhalf();
      case ScalarType::bf16: return llvm::APFloat::BFloat();
      case ScalarType::f32: return llvm::APFloat::IEEEsingle();
      default: return llvm::APFloat::IEEEdouble();
    }
  };
  const llvm::APFloat real(semantics(), word);
  return real.isFinite() ? real.convertToDouble() : 0;
}

using Bytes = std::map<std::uint64_t, std::uint64_t>;

/// Adds each scalar that one of the bytes is part of.
void add_values(std::size_t parameter, const ValueLayout& element, const Bytes& bytes, FieldValues& values) {
  if (element.size == 0) return;
  for (const auto& [offset, ignored] : bytes) {
    const std::uint64_t within = offset % element.size;
    const auto scalar = std::ranges::find_if(
        element.scalars, [&](const auto& each) { return within - each.offset < size_of(each.type); });
    if (scalar == element.scalars.end()) continue;
    std::uint64_t bits = 0;
    for (std::uint64_t byte = 0; byte < size_of(scalar->type); ++byte)
      if (const auto found = bytes.find(offset - within + scalar->offset + byte); found != bytes.end())
        bits |= found->second << (8 * byte);
    const std::uint64_t index =
        offset / element.size * element.scalars.size() + (scalar - element.scalars.begin());
    values[{parameter, index}] = number_from(scalar->type, bits);
  }
}

}  // namespace

z3::expr resized(const z3::expr& value, unsigned bits, bool is_signed) {
  if (bits_of(value) == bits) return value;
  if (bits_of(value) > bits) return value.extract(bits - 1, 0);
  return is_signed ? z3::sext(value, bits - bits_of(value)) : z3::zext(value, bits - bits_of(value));
}

LaunchTerms::LaunchTerms(z3::context& context, const KernelFacts& kernel, const LaunchLimits& limits)
    : context_(context), kernel_(kernel), limits_(limits), valid_(context) {
  for (std::size_t axis = 0; axis < 3; ++axis) axes_.push_back(make_axis(axis));
  const auto wide = [&](std::size_t axis) { return resized(resized(axes_[axis].full_size, 12), 36); };
  valid_.push_back(z3::ule(wide(0) * wide(1) * wide(2), context.bv_val(limits.most_threads, 36)));
  const auto narrow = [](const z3::expr& value) { return resized(value, 12); };
  for (const Thread thread : {0, 1}) {
    const z3::expr row =
        narrow(axes_[1].local[thread]) + narrow(axes_[1].size) * narrow(axes_[2].local[thread]);
    index_.push_back(resized(narrow(axes_[0].local[thread]) + narrow(axes_[0].size) * row, 32));
    valid_.push_back(z3::ult(index_.back(), number(limits.most_threads)));
  }
}

z3::expr LaunchTerms::fresh(unsigned bits) const {
  return {context_, Z3_mk_fresh_const(context_, "x", context_.bv_sort(bits))};
}

z3::expr LaunchTerms::between(std::uint64_t least, std::uint64_t most) {
  if (least >= most) return number(least);
  z3::expr value = resized(fresh(std::bit_width(most)), 32);
  valid_.push_back(z3::uge(value, number(least)) && z3::ule(value, number(most)));
  return value;
}

LaunchTerms::Axis LaunchTerms::make_axis(std::size_t axis) {
  const bool is_read = kernel_.reads_axis.at(axis);
  const std::uint64_t least = limits_.least_size.at(axis);
  const std::uint64_t most = is_read ? limits_.most_size.at(axis) : least;
  const z3::expr full = between(least, most);
  const z3::expr count = limits_.groups ? number(limits_.groups->at(axis))
                                        : between(1, is_read || limits_.threads ? most_axis_threads : 1);
  const z3::expr group = between(0, is_read ? most_axis_threads : 0);
  const bool may_be_short = limits_.has_short_groups && !limits_.groups;
  const z3::expr last = may_be_short ? between(1, most) : full;
  Axis terms{.full_size = full,
             .size = may_be_short
                         ? resized(z3::ite(group + 1 == count, resized(last, 12), resized(full, 12)), 32)
                         : full,
             .group = group,
             .count = count,
             .start = group * full,
             .total = may_be_short ? (count - 1) * full + last : count * full,
             .offset = between(0, kernel_.reads_offset && is_read ? most_axis_threads : 0),
             .local = {between(0, most - 1), between(0, most - 1)}};
  valid_.push_back(z3::ult(group, count) && z3::ule(last, full));
  valid_.push_back(z3::ult(terms.local[0], terms.size) && z3::ult(terms.local[1], terms.size));
  // These follow from the products not overflowing, which would cost far more to say.
  valid_.push_back(z3::ule(terms.total, number(most_axis_threads)) && z3::ult(terms.start, terms.total) &&
                   z3::ule(terms.start + terms.size, terms.total));
  if (limits_.threads) valid_.push_back(terms.total == number(limits_.threads->at(axis)));
  return terms;
}

std::optional<z3::expr> LaunchTerms::answer(GridsanQuery query, std::uint64_t axis, Thread thread) const {
  if (query == gridsan_query_local_index) return resized(index_[thread], 64);
  if (query == gridsan_query_subgroup_size) return context_.bv_val(limits_.subgroup_size, 64);
  if (axis >= axes_.size()) return std::nullopt;
  const Axis& terms = axes_[axis];
  switch (query) {
    case gridsan_query_global_id: return resized(terms.start + terms.local[thread] + terms.offset, 64);
    case gridsan_query_local_id: return resized(terms.local[thread], 64);
    case gridsan_query_group_id: return resized(terms.group, 64);
    case gridsan_query_global_size: return resized(terms.total, 64);
    case gridsan_query_local_size: return resized(terms.size, 64);
    case gridsan_query_full_local_size: return resized(terms.full_size, 64);
    case gridsan_query_group_count: return resized(terms.count, 64);
    case gridsan_query_global_offset: return resized(terms.offset, 64);
    default: return std::nullopt;
  }
}

z3::expr LaunchTerms::input(std::size_t parameter, std::uint64_t offset, std::uint64_t bytes) {
  const auto pin = limits_.pinned.find(parameter);
  z3::expr_vector parts(context_);
  for (std::uint64_t at = offset + bytes; at-- > offset;) {
    if (pin != limits_.pinned.end() && at < pin->second.size())
      parts.push_back(context_.bv_val(static_cast<unsigned>(pin->second[at]), 8));
    else
      parts.push_back(bytes_.try_emplace({parameter, at}, fresh(8)).first->second);
  }
  return z3::concat(parts);
}

z3::expr LaunchTerms::address(std::uint32_t object) {
  return addresses_.try_emplace(object, fresh(64)).first->second;
}

z3::expr LaunchTerms::share_subgroup() const {
  const z3::expr lanes = number(limits_.subgroup_size);
  return z3::udiv(index_[0], lanes) == z3::udiv(index_[1], lanes);
}

z3::expr LaunchTerms::names(const z3::expr& mask, Thread thread) const {
  const z3::expr lane = z3::urem(index_[thread], number(limits_.subgroup_size));
  return z3::lshr(mask, resized(lane, bits_of(mask))).extract(0, 0) == 1;
}

z3::expr LaunchTerms::has_whole_rows() const {
  const z3::expr lanes = number(limits_.subgroup_size);
  const std::vector<z3::expr>& column = axes_[0].local;
  // The rest follows, but only by way of products.
  z3::expr all = z3::urem(axes_[0].size, lanes) == 0 || (axes_[1].size == 1 && axes_[2].size == 1);
  for (const Thread thread : {0, 1})
    all = all && z3::urem(index_[thread], lanes) == z3::urem(column[thread], lanes);
  return all && z3::implies(share_subgroup(), z3::udiv(column[0], lanes) == z3::udiv(column[1], lanes) &&
                                                  axes_[1].local[0] == axes_[1].local[1] &&
                                                  axes_[2].local[0] == axes_[2].local[1]);
}

z3::expr LaunchTerms::has_whole_subgroups() const {
  const z3::expr lanes = number(limits_.subgroup_size);
  // The second follows from the first, but only by way of a product.
  return z3::urem(axes_[0].full_size, lanes) == 0 && z3::urem(axes_[0].start, lanes) == 0;
}

z3::expr LaunchTerms::remainder_lemma(const z3::expr& dividend, const z3::expr& divisor,
                                      const z3::expr& remainder) const {
  z3::expr_vector lemmas(context_);
  const unsigned bits = bits_of(dividend);
  for (const Axis& axis : axes_) {
    if (bits < 32) break;
    lemmas.push_back(z3::implies(divisor == resized(axis.full_size, bits) && remainder == 0 && dividend >= 0,
                                 z3::ule(dividend, resized(axis.start, bits)) ||
                                     z3::uge(dividend, resized(axis.start + axis.full_size, bits))));
  }
  return z3::mk_and(lemmas);
}

z3::expr LaunchTerms::is_replayable() const {
  z3::expr_vector all(context_);
  for (const Axis& axis : axes_) {
    all.push_back(axis.offset == 0 && z3::ule(axis.count, number(most_replayed_groups)));
    if (!limits_.threads && !limits_.groups)
      all.push_back(z3::ule(axis.total, number(most_replayed_threads)));
  }
  for (const auto& [object, address] : addresses_)
    all.push_back(address == context_.bv_val(addresses::in_slot(addresses::first_memory_slot + object), 64));
  for (const auto& [place, byte] : bytes_)
    if (limits_.usually_zero.contains(place.first)) all.push_back(byte == 0);
  return z3::mk_and(all);
}

z3::expr LaunchTerms::is_one_whole_group() const {
  z3::expr_vector all(context_);
  if (limits_.threads || limits_.groups) return z3::mk_and(all);
  for (const Axis& axis : axes_)
    all.push_back(axis.count == 1 && axis.group == 0 && axis.size == axis.full_size);
  return z3::mk_and(all);
}

z3::expr LaunchTerms::has_small_arguments() const {
  z3::expr_vector all(context_);
  for (const auto& [place, byte] : bytes_) {
    for (const ValueLayout::Scalar& scalar : kernel_.inputs.parameters[place.first].element.scalars) {
      const std::uint64_t within = place.second - scalar.offset;
      if (is_integer(scalar.type) && within != 0 && within < size_of(scalar.type))
        all.push_back(z3::ule(byte, static_cast<int>(largest_ordinary_argument >> (8 * within))));
    }
  }
  return z3::mk_and(all);
}

z3::expr LaunchTerms::ends_with_this_group(std::uint64_t most_before) const {
  z3::expr_vector all(context_);
  if (limits_.threads || limits_.groups) return z3::mk_and(all);
  for (const Axis& axis : axes_) {
    all.push_back(axis.count == axis.group + 1 && axis.size == axis.full_size &&
                  z3::ule(axis.group, number(most_before)));
    // It may be far along one axis only.
    for (const Axis& other : std::span(axes_.data(), &axis))
      all.push_back(z3::ule(axis.group, 3) || z3::ule(other.group, 3));
  }
  return z3::mk_and(all);
}

z3::expr LaunchTerms::has_size(const Dim3& size) const {
  z3::expr_vector all(context_);
  std::uint64_t room = limits_.most_threads;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::uint64_t most = kernel_.reads_axis.at(axis) ? std::min(limits_.most_size.at(axis), room) : 1;
    const std::uint64_t side = std::max(limits_.least_size.at(axis), std::min(size.at(axis), most));
    all.push_back(axes_[axis].full_size == number(side));
    room /= side;
  }
  return z3::mk_and(all);
}

Candidate LaunchTerms::read(const z3::model& model, const std::vector<InputRead>& reads) const {
  const auto value_of = [&](const z3::expr& term) { return model.eval(term, true).get_numeral_uint64(); };
  Candidate candidate;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    candidate.threads.at(axis) = value_of(axes_[axis].total);
    candidate.group_size.at(axis) = value_of(axes_[axis].full_size);
  }
  std::map<std::size_t, Bytes> contents;
  for (const auto& [place, byte] : bytes_)
    if (model.eval(byte).is_numeral()) contents[place.first][place.second] = value_of(byte);
  for (const InputRead& read : reads) {
    if (!model.eval(read.is_made, true).is_true()) continue;
    for (unsigned byte = 0; byte < bits_of(read.value) / 8; ++byte)
      contents[read.parameter].try_emplace(value_of(read.offset) + byte,
                                           value_of(read.value.extract(8 * byte + 7, 8 * byte)));
  }
  for (const auto& [parameter, bytes] : contents)
    add_values(parameter, kernel_.inputs.parameters[parameter].element, bytes, candidate.values);
  return candidate;
}

}  // namespace gridsan
