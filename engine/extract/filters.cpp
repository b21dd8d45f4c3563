#include "engine/extract/filters.h"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "engine/extract/layout.h"
#include "engine/extract/path.h"
#include "engine/regex/properties.h"
#include "engine/text/utf8.h"

namespace inferex::extraction {
namespace {

using Type = Piece::Kind;

namespace charge {
constexpr float word = 2.5F;
constexpr float number = 4.5F;
constexpr float line_start = 2.4F;
constexpr float row_shape = 2.0F;
constexpr float text = 3.0F;
/// A number or an id is seldom what sets a line apart.
constexpr float has_digit = 2.5F;
constexpr float each_more = 1.5F;
/// It loses the later values of every line.
constexpr float first_only = 4.5F;
}  // namespace charge

constexpr std::size_t max_words = 8;
constexpr std::size_t max_words_tried = 60;
constexpr std::size_t max_refused = 12;
constexpr int max_start_tokens = 3;

bool starts_with(const Pieces& pieces, Type type) {
  return !pieces.empty() && pieces.front().kind == type;
}
bool ends_with(const Pieces& pieces, Type type) {
  return !pieces.empty() && pieces.back().kind == type;
}

/// Puts a test of the whole line before the rule, which then finds one value a line.
bool test_line(Rule& rule, const Pieces& test, Dialect dialect) {
  if (!starts_with(rule.before, Type::line_start)) {
    if (!has_lazy_repeats(dialect)) return false;
    rule.before.insert(rule.before.begin(), {{Type::line_start}, {Type::lazy, any_text()}});
  }
  rule.before.insert(rule.before.begin() + 1, test.begin(), test.end());
  return test.empty() || has_lookaround(dialect);
}

class FilterMaker {
 public:
  FilterMaker(const Sample& sample, Dialect dialect)
      : sample_(sample), view_(sample.forward), dialect_(dialect) {}

  std::vector<Filter> make() && {
    for (const Span line : heading_of(sample_)) odd_lines_.push_back(line);
    for (const Span unmark : sample_.unmarks)
      odd_lines_.push_back(sample_.lines[sample_.line_of(unmark.start)]);
    add_row_shapes();
    add_line_starts();
    if (sample_.unmarks.empty()) return std::move(filters_);
    add_words();
    add_texts();
    const auto is_first = [&sample = sample_](Span value, Span previous) {
      return previous.end < sample.lines[sample.line_of(value.start)].start;
    };
    filters_.push_back({is_first,
                        [dialect = dialect_](Rule& rule) { return test_line(rule, {}, dialect); },
                        charge::first_only});
    return std::move(filters_);
  }

 private:
  /// The words of the first marked line, nearest to the mark first.
  [[nodiscard]] std::vector<Span> words_near_mark() const {
    const Span mark = sample_.marks[0];
    const Span line = sample_.lines[sample_.line_of(mark.start)];
    std::vector<Span> words;
    for (Offset at = line.start; at < line.end; at = view_.after_token(at)) {
      const Span word{at, view_.after_token(at)};
      if (view_.is(at, kind::word) && (word.end <= mark.start || word.start >= mark.end))
        words.push_back(word);
    }
    std::ranges::stable_sort(words, {}, [&](Span word) {
      return word.end <= mark.start ? mark.start - word.end : word.start - mark.end;
    });
    words.resize(std::min(words.size(), max_words_tried));
    return words;
  }

  /// For each line, where the word first stands in it, or last. `nowhere` if it does not.
  [[nodiscard]] std::vector<Offset> places_of(std::string_view word, bool first) const {
    std::vector<Offset> places(sample_.lines.size(), nowhere);
    for (std::size_t at = view_.text.find(word); at != std::string::npos;
         at = view_.text.find(word, at + word.size())) {
      if (view_.cuts_word(at) || view_.cuts_word(at + word.size())) continue;
      Offset& place = places[sample_.line_of(at)];
      if (!first || place == nowhere) place = static_cast<Offset>(at);
    }
    return places;
  }

  void add_words() {
    std::set<std::vector<bool>> seen;
    for (const Span span : words_near_mark()) {
      const std::string_view word = view_.slice(span);
      const bool is_before = span.start < sample_.marks[0].start;
      const std::vector<Offset> places = places_of(word, is_before);
      auto keeps = [&sample = sample_, places, is_before](Span value, Span = {}) {
        const Offset place = places[sample.line_of(value.start)];
        return place != nowhere && (is_before ? place < value.start : place >= value.end);
      };
      if (!std::ranges::all_of(sample_.marks, keeps) || std::ranges::all_of(sample_.unmarks, keeps))
        continue;
      std::vector<bool> lines;
      lines.reserve(places.size());
      for (const Offset place : places) lines.push_back(place != nowhere);
      if (seen.size() == max_words || !seen.insert(std::move(lines)).second) continue;

      const Regex text = Regex::literal(decode_utf8(word));
      const Pieces whole{{Type::word_start, text}, {Type::plain, text}, {Type::word_end, text}};
      auto apply = [whole, text, is_before, dialect = dialect_](Rule& rule) {
        const bool has_left = !rule.before.empty() && !ends_with(rule.before, Type::word_start);
        if (is_before && has_left && !starts_with(rule.before, Type::line_start)) {
          rule.before.insert(rule.before.begin(), {Type::plain, any_text()});
          rule.before.insert(rule.before.begin(), whole.begin(), whole.end());
          return true;
        }
        if (!is_before && !ends_with(rule.after, Type::line_end)) {
          rule.after.push_back({Type::plain, any_text()});
          rule.after.insert(rule.after.end(), whole.begin(), whole.end());
          return true;
        }
        const Regex test = Regex::concat({any_text(), Regex::boundary(), text, Regex::boundary()});
        return test_line(rule, {{Type::ahead, test}}, dialect);
      };
      const bool has_digit = word.find_first_of("0123456789") != std::string_view::npos;
      filters_.push_back(
          {std::move(keeps), std::move(apply), has_digit ? charge::number : charge::word});
    }
  }

  /// The texts as one regex, with a boundary after each that ends in a word.
  static Regex refusal_of(const std::set<std::string_view>& texts) {
    std::vector<Regex> branches;
    for (const std::string_view text : texts) {
      const std::u32string characters = decode_utf8(text);
      const bool ends_word = chars::word().contains(characters.back());
      branches.push_back(
          Regex::concat({Regex::literal(characters), ends_word ? Regex::boundary() : Regex()}));
    }
    return Regex::either(std::move(branches));
  }

  [[nodiscard]] static bool starts_with_any(const View& view, Offset at,
                                            const std::set<std::string_view>& texts) {
    return std::ranges::any_of(texts, [&](std::string_view text) {
      return view.text.compare(at, text.size(), text) == 0 && !view.cuts_word(at + text.size());
    });
  }

  /// Rows start with a number, or hold one, and their header does not.
  void add_row_shapes() {
    const Span row = sample_.lines[sample_.line_of(sample_.marks[0].start)];
    const Regex digit = Regex::set(chars::digit());
    const auto add = [&](const auto& holds, Regex test) {
      const auto keeps = [&sample = sample_, holds](Span value, Span = {}) {
        return holds(sample.lines[sample.line_of(value.start)]);
      };
      if (!std::ranges::all_of(sample_.marks, keeps) || std::ranges::all_of(odd_lines_, holds))
        return;
      filters_.push_back({keeps,
                          [test = std::move(test), dialect = dialect_](Rule& rule) {
                            return test_line(rule, {{Type::ahead, test}}, dialect);
                          },
                          charge::row_shape});
    };
    const auto has_lead = [&](Span line) {
      const Offset at = view_.skip(line.start, kind::space | kind::punctuation);
      return at > line.start && view_.is(at, kind::digit);
    };
    const Kinds lead = !view_.is(view_.skip(row.start, kind::space), kind::digit)
                           ? kind::space | kind::punctuation
                       : std::ranges::any_of(sample_.lines, has_lead) ? kind::space
                                                                      : 0;
    const CharSet skipped = lead == kind::space ? chars::space() : all_but(chars::word());
    add([&view = view_,
         lead](Span line) { return view.is(view.skip(line.start, lead), kind::digit); },
        Regex::concat(
            {lead == 0 ? Regex() : Regex::repeat(Regex::set(skipped), 0, Regex::unbounded),
             digit}));
    add([&view = view_](
            Span line) { return view.skip(line.start, kind::any & ~kind::digit) < line.end; },
        Regex::concat({any_text(), digit}));
  }

  /// As for a header, a total or a comment.
  void add_line_starts() {
    const auto start_of = [&sample = sample_](Span value) {
      return sample.forward.skip(sample.lines[sample.line_of(value.start)].start, kind::space);
    };
    // Headings that the rule leaves alone anyway need no mention, so the last may be enough.
    for (std::span<const Span> lines = odd_lines_;
         lines.size() >= std::max<std::size_t>(sample_.unmarks.size(), 1);
         lines = lines.subspan(1)) {
      std::set<std::string_view> starts;
      for (const Span line : lines) {
        const Offset start = start_of(line);
        Offset end = start;
        const auto is_shared = [&](Span mark) {
          return starts_with_any(view_, start_of(mark), {view_.slice({start, end})});
        };
        for (int tokens = 0; tokens < max_start_tokens &&
                             (end == start || std::ranges::any_of(sample_.marks, is_shared));
             ++tokens)
          end = view_.after_token(view_.skip(end, kind::space));
        if (end > start && std::ranges::none_of(sample_.marks, is_shared))
          starts.insert(view_.slice({start, end}));
      }
      if (starts.empty() || starts.size() > max_refused) continue;
      const bool is_indented = std::ranges::any_of(sample_.lines, [&](Span line) {
        return view_.is(line.start, kind::space) && starts_with_any(view_, start_of(line), starts);
      });
      const Regex indent =
          is_indented ? Regex::repeat(Regex::set(chars::space()), 0, Regex::unbounded) : Regex();
      const Pieces test{{Type::not_ahead, Regex::concat({indent, refusal_of(starts)})}};
      filters_.push_back(
          {[&view = view_, start_of, starts](Span value, Span) {
             return !starts_with_any(view, start_of(value), starts);
           },
           [test, dialect = dialect_](Rule& rule) { return test_line(rule, test, dialect); },
           charge::line_start + charge_for(starts)});
    }
  }

  static float charge_for(const std::set<std::string_view>& texts) {
    float cost = -charge::each_more;
    for (const std::string_view text : texts)
      cost += charge::each_more +
              (text.find_first_of("0123456789") != std::string_view::npos ? charge::has_digit : 0);
    return cost;
  }

  void add_texts() {
    std::set<std::string_view> texts;
    for (const Span unmark : sample_.unmarks) {
      const std::set text{view_.slice(unmark)};
      const auto shares_it = [&](Span mark) { return starts_with_any(view_, mark.start, text); };
      if (unmark.size() > 0 && std::ranges::none_of(sample_.marks, shares_it))
        texts.insert(*text.begin());
    }
    if (texts.empty() || texts.size() > max_refused || !has_lookaround(dialect_)) return;
    auto apply = [refusal = refusal_of(texts)](Rule& rule) {
      rule.before.push_back({Type::not_ahead, refusal});
      return true;
    };
    filters_.push_back({[&view = view_, texts](Span value, Span) {
                          return !starts_with_any(view, value.start, texts);
                        },
                        std::move(apply), charge::text + charge_for(texts)});
  }

  const Sample& sample_;
  const View& view_;
  Dialect dialect_;
  /// The heading, and then the line of each unmark.
  std::vector<Span> odd_lines_;
  std::vector<Filter> filters_;
};

}  // namespace

std::vector<Filter> filters_for(const Sample& sample, Dialect dialect) {
  return FilterMaker(sample, dialect).make();
}

}  // namespace inferex::extraction
