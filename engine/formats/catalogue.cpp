#include "engine/formats/catalogue.h"

#include <utf8proc.h>

#include <algorithm>
#include <cmath>

#include "engine/formats/tables.h"

namespace inferex::formats {
namespace {

using automata::ascii_size;
using tables::rows;
using tables::text;

std::vector<std::string_view> items(tables::Slice list) {
  std::vector<std::string_view> result;
  for (auto rest = text(list); !rest.empty(); rest.remove_prefix(result.back().size() + 1)) {
    result.push_back(rest.substr(0, rest.find('\n')));
  }
  return result;
}

bool holds(const tables::Label& label, char32_t c) {
  if (c < ascii_size) return label.ascii.contains(c);
  const auto ranges = label.wide_ranges.of(tables::wide_ranges);
  const auto range = std::ranges::lower_bound(ranges, c, {}, &CharSet::Range::last);
  return range != ranges.end() && range->first <= c;
}

const tables::Edge* edge_for(const tables::State* state, char32_t c) {
  for (std::uint32_t edge = state->first_edge; edge < state[1].first_edge; ++edge) {
    if (holds(tables::labels[tables::edges[edge].label], c)) return &tables::edges[edge];
  }
  return nullptr;
}

bool is_digit(char32_t c) { return c >= '0' && c <= '9'; }

bool has_case(char32_t c) {
  if (c < ascii_size) return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
  const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(c));
  return category == UTF8PROC_CATEGORY_LL || category == UTF8PROC_CATEGORY_LU;
}

bool are_joined(char32_t a, char32_t b) {
  return (is_digit(a) && is_digit(b)) || (has_case(a) && has_case(b));
}

}  // namespace

std::string_view Format::id() const { return text(rows[index_].id); }
std::string_view Format::name() const { return text(rows[index_].name); }
std::string_view Format::group() const { return text(rows[index_].group); }
Use Format::use() const { return rows[index_].use; }
Frequency Format::frequency() const { return rows[index_].frequency; }
std::vector<std::string_view> Format::other_names() const {
  return items(rows[index_].other_names);
}
std::vector<std::string_view> Format::examples() const { return items(rows[index_].examples); }
std::vector<std::string_view> Format::near_misses() const {
  return items(rows[index_].near_misses);
}
std::vector<std::string_view> Format::fields() const { return items(rows[index_].fields); }
std::vector<std::string_view> Format::parts() const { return items(rows[index_].parts); }
std::size_t Format::usual_variant() const { return rows[index_].usual_variant; }

std::vector<Variant> Format::variants() const {
  std::vector<Variant> result;
  for (const auto& pattern : rows[index_].variants.of(tables::patterns)) {
    result.push_back({items(pattern.modifiers), pattern.checked});
  }
  return result;
}

std::span<const Format> catalogue() { return {tables::formats, tables::row_count}; }

const Format* find(std::string_view id) {
  const auto all = catalogue();
  const auto found = std::ranges::lower_bound(all, id, {}, &Format::id);
  return found != all.end() && found->id() == id ? &*found : nullptr;
}

std::vector<const Format*> starting(std::span<const std::u32string_view> texts, bool alone_too) {
  Outline outline;
  for (const std::u32string_view text : texts) outline.add(text);
  const tables::Start& start = tables::starts[std::min(texts[0][0], ascii_size)];
  std::vector<const Format*> found;
  for (const std::uint16_t row :
       start.rows.of(tables::starters).first(alone_too ? start.rows.size : start.anywhere)) {
    if (tables::outlines[row].includes(outline)) found.push_back(&tables::formats[row]);
  }
  return found;
}

std::size_t longest_sign(const Format& format, std::u32string_view text) {
  const tables::State* const first = tables::states + rows[format.index()].first_state;
  const tables::State* state = first;
  std::size_t longest = 0;
  for (std::size_t end = 1; end <= text.size(); ++end) {
    const tables::Edge* const edge = edge_for(state, text[end - 1]);
    if (edge == nullptr) break;
    state = first + edge->target;
    if (state->accepts && (end == text.size() || !are_joined(text[end - 1], text[end]))) {
      longest = end;
    }
  }
  return longest;
}

std::optional<float> surprise(const Format& format, std::u32string_view value) {
  const tables::State* const first = tables::states + rows[format.index()].first_state;
  const tables::State* state = first;
  const auto choice = [&] {
    return std::log(static_cast<float>(state[1].first_edge - state->first_edge + state->accepts));
  };
  float total = 0;
  for (const char32_t c : value) {
    const tables::Edge* const edge = edge_for(state, c);
    if (edge == nullptr) return std::nullopt;
    total += choice() + tables::labels[edge->label].surprise;
    state = first + edge->target;
  }
  return state->accepts ? std::optional(total + choice()) : std::nullopt;
}

}  // namespace inferex::formats
