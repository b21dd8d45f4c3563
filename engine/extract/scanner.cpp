#include "engine/extract/scanner.h"

#include <algorithm>

#include "engine/dialects/token_edges.h"
#include "engine/regex/properties.h"

namespace inferex::extraction {
namespace {

using printing::End;

/// A value may be this much longer than the longest mark.
constexpr Offset extra_reach = 1000;
/// Stands for all the letters past ASCII, which a class takes together or not at all.
constexpr char32_t some_foreign_letter = 0xE9;

/// Which bytes the class takes. Right for those past ASCII if it takes all such characters, or
/// none.
std::array<bool, 256> bytes_of(const CharSet& members) {
  std::array<bool, 256> bytes{};
  for (const CharSet::Range range : members.ranges()) {
    for (char32_t c = range.first; c <= std::min<char32_t>(range.last, 0x7F); ++c) bytes[c] = true;
    if (range.first <= 0x80 && range.last == CharSet::last_code_point)
      std::fill(bytes.begin() + 0x80, bytes.end(), true);
  }
  return bytes;
}

bool is_run_of_bytes(const Regex& regex) {
  if (regex.kind() != Regex::Kind::repeat || regex.max() != Regex::unbounded || regex.min() > 1 ||
      regex.body().kind() != Regex::Kind::set)
    return false;
  const CharSet::Range top = regex.body().members().ranges().back();
  return top.last < 0x80 || (top.first <= 0x80 && top.last == CharSet::last_code_point);
}

}  // namespace

Ground::Ground(const Sample& lines, std::span<const Context> rights)
    : sample(lines),
      all_rights(~Rights{0} >> (max_rights - rights.size())),
      spots(lines.forward.text.size() + 1) {
  const View& view = sample.forward;
  for (const Span mark : sample.marks) {
    starts_token &= !view.is(mark.start - 1, kind::word);
    ends_token &= !view.is(mark.end, kind::word);
  }
  for (std::size_t right = 1; right < rights.size(); ++right) {
    reaches[right] = nowhere;
    for (const Span site : rights[right].sites) {
      spots[site.start].rights |= Rights{1} << right;
      reaches[right] = std::min(reaches[right], site.size());
    }
  }
  Rights ahead = 0;
  for (std::size_t at = view.text.size() - 1; at > 0; --at) {
    const Kinds here = view.kinds[at];
    const Kinds before = view.kinds[at - 1];
    ahead = ((here & kind::visible) != 0 ? ahead : 0) | spots[at].rights;
    spots[at].in_token = ahead;
    const bool continues = starts_token ? (here & kind::word) != 0 && (before & kind::word) != 0
                                        : (here & before & kind::word) != 0;
    if (!continues && (here & kind::visible) != 0) token_starts.push_back(static_cast<Offset>(at));
  }
  std::ranges::reverse(token_starts);
}

bool Ground::needs_guard(const ValuePattern& value, Side side) const {
  if (!(side == Side::left ? starts_token : ends_token) || value.sort == ValuePattern::Sort::open)
    return false;
  const End end = side == Side::left ? End::start : End::end;
  if (printing::may_cut_word(value.regex, end)) return true;
  return (sample.kinds & kind::foreign) != 0 &&
         !printing::outer_run(value.regex, end).contains(some_foreign_letter) &&
         (side == Side::left ? first_characters(value.regex) : last_characters(value.regex))
             .intersects(chars::word());
}

/// Visits the ends in the order in which an engine tries them, with the right contexts that are
/// first met there.
template <class Visit>
void Scanner::for_each_ending(Offset start, Visit visit) {
  Rights waiting = stays_in_token_ ? rights_ & ground_.spots[start].in_token : rights_;
  const auto try_end = [&](Offset end) {
    const Rights met = ground_.spots[end].rights & waiting;
    if (met == 0 || (guards_end_ && view_.is(end, kind::word))) return;
    waiting &= ~met;
    visit(end, met);
  };
  // No pattern takes a line feed, so none reads past the line.
  if (!matcher_) {
    Offset last = start;
    for (const Offset limit = start + reach_;
         last < limit && run_[static_cast<unsigned char>(view_.text[last])];)
      ++last;
    ground_.work += last - start;
    const Offset first = start + pattern_.regex.min();
    for (Offset i = first; i <= last && waiting != 0; ++i)
      try_end(pattern_.is_lazy ? i : last - (i - first));
    return;
  }
  Matcher& matcher = quoted_ && view_.text[start - 1] == '"' ? *quoted_ : *matcher_;
  matcher.prefix_lengths(std::string_view(view_.text).substr(start, reach_), lengths_);
  constexpr std::size_t slower = 4;
  ground_.work += slower * (lengths_.empty() ? 1 : lengths_.back());
  for (auto length = lengths_.rbegin(); length != lengths_.rend() && waiting != 0; ++length)
    try_end(start + static_cast<Offset>(*length));
}

Scanner::Scanner(Ground& ground, const ValuePattern& pattern)
    : ground_(ground),
      view_(ground.sample.forward),
      pattern_(pattern),
      number_(++ground.scanners),
      guards_end_(ground.needs_guard(pattern, Side::right)),
      stays_in_token_(!characters_used(pattern.regex).intersects(chars::space())),
      rights_(ground.all_rights & ~Rights{pattern.is_lazy ? 1U : 0U}) {
  if (pattern.when_quoted) quoted_.emplace(*pattern.when_quoted);
  if (is_run_of_bytes(pattern.regex) && !quoted_) {
    run_ = bytes_of(pattern.regex.body().members());
  } else {
    matcher_.emplace(pattern.regex);
  }
  for (const Span mark : ground.sample.marks) reach_ = std::max(reach_, mark.size() + extra_reach);
  for (const Span mark : ground.sample.marks) {
    Rights fitting = 0;
    if (rights_ != 0)
      for_each_ending(mark.start,
                      [&](Offset end, Rights rights) { fitting |= end == mark.end ? rights : 0; });
    rights_ &= fitting;
  }
}

std::vector<Span> Scanner::bare_sites(bool may_look_behind) const {
  const CharSet first = first_characters(pattern_.regex);
  const CharSet run = printing::outer_run(pattern_.regex, End::start);
  const bool guards = ground_.needs_guard(pattern_, Side::left);
  if (may_be_empty(pattern_.regex) || quoted_ || run == chars::dot() ||
      (guards && !may_look_behind && !chars::word().includes(first)))
    return {};
  std::array<bool, 256> starts = bytes_of(first);
  std::fill(starts.begin() + 0x80, starts.begin() + 0xC0, false);
  std::fill(starts.begin() + 0xC0, starts.end(), first.ranges().back().last >= 0x80);
  const std::array<bool, 256> continues = bytes_of(run);
  const Kinds before = (ground_.starts_token ? kind::word : 0) |
                       (run.contains(some_foreign_letter) ? kind::foreign | kind::unspaced : 0);
  std::vector<Span> sites;
  const auto byte = [&](Offset at) { return static_cast<unsigned char>(view_.text[at]); };
  for (Offset at : ground_.token_starts) {
    if (!starts[byte(at)]) continue;
    while (starts[' '] && view_.text[at - 1] == ' ') --at;
    if (!continues[byte(at - 1)] && (view_.kinds[at - 1] & before) == 0) sites.push_back({at, at});
  }
  ground_.work += ground_.token_starts.size();
  return sites;
}

std::span<const Scanner::Ending> Scanner::endings_at(Offset start) {
  std::uint32_t& index = ground_.spots[start].origin;
  if (index == 0) {
    index = static_cast<std::uint32_t>(ground_.origins.size());
    ground_.origins.emplace_back();
  }
  Ground::Origin& origin = ground_.origins[index];
  if (origin.scanner != number_) {
    origin.scanner = number_;
    origin.first = static_cast<std::uint32_t>(endings_.size());
    for_each_ending(start, [&](Offset end, Rights rights) {
      SpanId span = origin.span;
      while (span != nowhere && ground_.spans[span].end != end) span = ground_.older[span];
      if (span == nowhere) {
        ground_.older.push_back(origin.span);
        span = origin.span = static_cast<SpanId>(ground_.spans.size());
        ground_.spans.push_back({start, end});
      }
      endings_.push_back({span, end, rights});
    });
    origin.count = static_cast<std::uint32_t>(endings_.size()) - origin.first;
  }
  return std::span(endings_).subspan(origin.first, origin.count);
}

std::uint64_t Scanner::scan(std::span<const Span> sites, Rights wanted) {
  hits_.clear();
  std::uint64_t hash = 0;
  for (const Span site : sites) {
    if (stays_in_token_ && (ground_.spots[site.end].in_token & wanted) == 0) continue;
    for (const Ending& ending : endings_at(site.end)) {
      if ((ending.rights & wanted) == 0) continue;
      hits_.push_back({site.start, ending});
      hash += mixed(std::uint64_t{ending.span} << 32 | (ending.rights & wanted));
    }
  }
  ground_.work += 2 * sites.size() + 4 * hits_.size();
  return hash;
}

}  // namespace inferex::extraction
