// Rules that the whole line must obey. They print as lookaheads.
#include <algorithm>
#include <iterator>
#include <string>

#include "engine/model/rules/rules.h"
#include "engine/template/listing.h"
#include "engine/text/limits.h"
#include "engine/text/utf8.h"

namespace inferex::model {
namespace {

using enum RuleKind;
using Text32 = std::u32string_view;

/// Words that people often rule out.
constexpr Text32 usual_words =
    U" admin archive backup bak build cache copy debug default deprecated dev dist draft example"
    U" generated git health healthz hidden internal legacy local localhost lock log main map master"
    U" min mock modules noreply null old orig private prod root sample secret snapshot spam spec"
    U" staging static swp system temp test tests tmp todo vendor wip www ";
/// A negative with more new words than this is not about any one of them.
constexpr std::size_t most_new_words = 4;

Regex anything() { return Regex::repeat(Regex::set(chars::dot()), 0, Regex::unbounded); }

Regex holding(const Regex& part) { return Regex::concat({anything(), part, anything()}); }

bool is_usual_word(Text32 word) {
  std::u32string key(word);
  for (char32_t& c : key) c |= chars::upper().contains(c) ? U' ' : 0;
  return usual_words.find(U' ' + key + U' ') != Text32::npos;
}

/// A line's words and numbers, with `ParserTest` as two.
Texts words_of(Text32 line) {
  Texts words;
  for (std::size_t start = 0, end = 0; start < line.size(); start = end) {
    const Atoms kind = kind_of(atom_of(line[start]));
    const auto goes_on = [&] {
      const bool starts_hump =
          chars::upper().contains(line[end]) && chars::lower().contains(line[end - 1]);
      return any_of(atom_of(line[end]), kind) && !starts_hump;
    };
    for (++end; end < line.size() && goes_on();) ++end;
    if (any_of(kind, atom::alnum) && end - start > 1)
      words.push_back(line.substr(start, end - start));
  }
  return words;
}

void offer_forbidden_words(Text32 line, Values samples, Narrowings& narrowings) {
  Texts known;
  for (const Value& sample : samples)
    std::ranges::copy(words_of(sample.text()), std::back_inserter(known));
  Texts words = words_of(line);
  const auto is_new = [&](Text32 word) { return std::ranges::count(known, word) == 0; };
  const auto new_words = static_cast<unsigned>(std::ranges::count_if(words, is_new));
  std::erase_if(words, [&](Text32 word) {
    // To refuse the line `admin` says nothing against `sysadmin`.
    return word == line || (!is_usual_word(word) && (!is_new(word) || new_words > most_new_words));
  });
  for (const Text32 word : words) {
    const auto forbid = [&](const Regex& lines, RuleKind kind) {
      narrowings.offer(Regex::negation(lines), {.kind = kind,
                                                .size = unsigned(word.size()),
                                                .is_usual = is_usual_word(word),
                                                .rivals = new_words - (is_new(word) ? 1 : 0)});
    };
    const auto start = static_cast<std::size_t>(word.data() - line.data());
    const std::size_t end = start + word.size();
    const std::size_t from =
        start > 0 && !any_of(atom_of(line[start - 1]), atom::alnum) ? start - 1 : start;
    const std::size_t to =
        end < line.size() && !any_of(atom_of(line[end]), atom::alnum) ? end + 1 : end;
    forbid(holding(Regex::literal(word)), no_word);
    if (from < start && to > end)
      forbid(holding(Regex::literal(line.substr(from, to - from))), no_whole_word);
    // With the constant text between the word and an end of the line, as in `_test.go`.
    if (all_of(samples,
               [&](const Value& v) { return v.text().starts_with(line.substr(0, start)); })) {
      forbid(Regex::concat({Regex::literal(line.substr(0, to)), anything()}), no_start);
    }
    if (all_of(samples, [&](const Value& v) { return v.text().ends_with(line.substr(end)); })) {
      forbid(Regex::concat({anything(), Regex::literal(line.substr(from))}), no_end);
    }
  }
}

void offer_forbidden_marks(Text32 line, Narrowings& narrowings) {
  const auto is_mark = [&](std::size_t at) { return !any_of(atom_of(line[at]), atom::alnum); };
  for (std::size_t at = 1; at < line.size(); ++at) {
    if (!is_mark(at) || !is_mark(at - 1)) continue;
    narrowings.offer(Regex::negation(holding(Regex::literal(line.substr(at - 1, 2)))),
                     {.kind = no_doubled_mark, .size = line[at] == line[at - 1] ? 0U : 1U});
  }
  if (is_mark(0)) {
    narrowings.offer(
        Regex::negation(Regex::concat({Regex::literal(line.substr(0, 1)), anything()})),
        {no_first_character});
  }
  if (is_mark(line.size() - 1)) {
    narrowings.offer(
        Regex::negation(Regex::concat({anything(), Regex::literal(line.substr(line.size() - 1))})),
        {no_last_character});
  }
}

}  // namespace

std::vector<Narrowing> narrow_line(Workspace& workspace, const Texts& unwanted) {
  const Values samples = workspace.samples.values();
  const Column& column = workspace.add_column({samples.begin(), samples.end()},
                                              {.starts_search = true, .ends_search = true});
  Narrowings narrowings(workspace, column, unwanted);
  std::size_t bytes = 0;
  for (const Text32 line : unwanted) bytes += encode_utf8(line).size() + 1;
  if (bytes <= limits::listed_bytes) {
    const std::vector<std::u32string> lines(unwanted.begin(), unwanted.end());
    const Rule rule{.kind = std::ranges::all_of(unwanted, is_usual_word) ? reserved : except,
                    .size = unsigned(lines.size() - 1)};
    narrowings.offer(Regex::negation(listing(lines)), rule);
  }
  if (unwanted[0].empty() ||
      std::max<std::size_t>(unwanted[0].size(), column.longest) > longest_narrowed) {
    return std::move(narrowings.found);
  }
  for (const auto& [min, max, rule] :
       length_ranges(column, {1, Regex::unbounded}, unwanted, line_length)) {
    narrowings.offer(
        Regex::repeat(Regex::set(chars::dot()), std::uint32_t(min), std::uint32_t(max)), rule);
  }
  for (const CharSet& kind : {chars::digit(), chars::lower(), chars::upper(), chars::letter(),
                              chars::dot() - chars::letter() - chars::digit()}) {
    narrowings.offer(holding(Regex::set(kind)), {needs_kind});
  }
  narrowings.offer(holding(Regex::set(CharSet::range('1', '9'))), {needs_nonzero});
  offer_forbidden_words(unwanted[0], samples, narrowings);
  offer_forbidden_marks(unwanted[0], narrowings);
  return std::move(narrowings.found);
}

}  // namespace inferex::model
