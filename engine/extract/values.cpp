#include "engine/extract/values.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "engine/extract/layout.h"
#include "engine/extract/path.h"
#include "engine/extract/shapes.h"
#include "engine/formats/catalogue.h"
#include "engine/regex/parse.h"

namespace inferex::extraction {
namespace {

using Sort = ValuePattern::Sort;

/// A stock pattern is tried if the marks hold all the kinds of `needs`, and only those of `takes`.
struct Stock {
  std::string_view pattern;
  float cost;
  Sort sort;
  Kinds takes;
  Kinds needs = 0;
};

constexpr Kinds ascii_letter = kind::upper | kind::lower;
constexpr Kinds ascii_word = ascii_letter | kind::digit | kind::underscore;
constexpr Kinds numeral = kind::digit | kind::punctuation;

// Of two that find the same values, an expert writes the cheaper: it is shorter, or safer on lines
// to come.
constexpr auto stock = std::to_array<Stock>({
    {R"(\d+)", 1.0F, Sort::run, kind::digit},
    {R"(\S+)", 1.2F, Sort::open, kind::visible},
    {R"(\w+)", 1.4F, Sort::run, ascii_word},
    {R"([A-Z]+)", 1.8F, Sort::run, kind::upper},
    {R"([a-z]+)", 2.0F, Sort::run, kind::lower},
    {R"([A-Z][a-z]+)", 2.2F, Sort::run, ascii_letter},
    {R"([A-Za-z]+)", 2.2F, Sort::run, ascii_letter},
    {R"([A-Z0-9]+)", 2.4F, Sort::run, kind::upper | kind::digit},
    {R"([\w-]+)", 2.0F, Sort::run, ascii_word | kind::punctuation},
    {R"([\w.-]+)", 2.2F, Sort::run, ascii_word | kind::punctuation},
    {R"(-?\d+)", 1.15F, Sort::run, numeral},
    {R"(\d+\.\d+)", 1.1F, Sort::run, numeral, kind::punctuation},
    {R"(\d+(?:\.\d+)?)", 1.6F, Sort::run, numeral},
    {R"(-?\d+(?:\.\d+)?)", 1.9F, Sort::run, numeral},
    {R"(-?\d+(?:,\d{3})*(?:\.\d+)?)", 2.4F, Sort::run, numeral},
    {R"(-?[\d,]+\.\d+)", 1.8F, Sort::run, numeral},
    {R"(0x[0-9a-fA-F]+)", 1.15F, Sort::shape, ascii_word, kind::lower},
    {R"(\S+(?: \S+)*)", 2.0F, Sort::open, kind::any},
    {R"([A-Z][a-z]+(?: [A-Z][a-z]+)*)", 2.9F, Sort::shape, ascii_letter | kind::space,
     ascii_letter},
    {R"([A-Za-z]+(?: [A-Za-z]+)*)", 3.0F, Sort::run, ascii_letter | kind::space},
    {R"([^\d\s]+(?: [^\d\s]+)*)", 3.4F, Sort::run, kind::any & ~kind::digit},
    {R"(.*\S)", 2.4F, Sort::open, kind::any},
    {R"(\$\d+(?:,\d{3})*(?:\.\d+)?)", 1.45F, Sort::shape, numeral, kind::punctuation},
    {R"(#(?:[0-9a-fA-F]{3}){1,2})", 1.45F, Sort::shape, ascii_word | kind::punctuation,
     kind::punctuation},
    {R"(\S*\w)", 2.8F, Sort::open, kind::visible, kind::punctuation},
    // In prose, a link does not take the punctuation that follows it.
    {R"(https?://[^\s"<>]*[^\s"<>).,;:])", 1.45F, Sort::shape, kind::visible,
     kind::lower | kind::punctuation},
});

namespace rate {
constexpr float delimited = 1.3F;
/// Up to the next of what stands before it, as for the last cell of a row.
constexpr float opened = 2.0F;
/// A string or a bracket is taken up to its closing character, whatever the samples hold.
constexpr float enclosed = 0.9F;
constexpr float each_delimiter = 0.4F;
constexpr float trimmed = 0.8F;
constexpr float nested = 1.2F;
constexpr float rest = 1.9F;
constexpr float lazy = 2.1F;
constexpr float own_class = 2.6F;
constexpr float hex = 2.0F;
constexpr float counted = 2.8F;
constexpr float width = 2.6F;
/// By the frequency of a format.
constexpr std::array<float, 3> format = {1.5F, 2.6F, 3.6F};
constexpr float foreign = 0.2F;
constexpr float text = 4.0F;
}  // namespace rate

constexpr std::size_t max_formats = 3;
constexpr std::size_t max_listed_texts = 40;
/// Fewer hex digits than this are as likely a word or a number.
constexpr std::size_t min_hex_digits = 6;

Regex one_or_more(const CharSet& members) {
  return Regex::repeat(Regex::set(members), 1, Regex::unbounded);
}
Regex zero_or_more(const CharSet& members) {
  return Regex::repeat(Regex::set(members), 0, Regex::unbounded);
}

class Proposer {
 public:
  explicit Proposer(const Sample& sample) : sample_(sample), view_(sample.forward) {
    for (const Span mark : sample.marks) {
      for (Offset at = mark.start; at < mark.end; ++at) kinds_ |= view_.kinds[at];
      std::u32string text = view_.characters(view_.slice(mark));
      used_ = used_ | CharSet::of(text);
      if (text.empty()) {
        has_empty_ = true;
      } else if (std::ranges::find(texts_, text) == texts_.end()) {
        texts_.push_back(std::move(text));
      }
    }
  }

  std::vector<ValuePattern> propose() && {
    add_stock();
    add_delimited();
    add(one_or_more(chars::dot()), rate::rest, Sort::open);
    add({one_or_more(chars::dot()), rate::lazy, Sort::open, true});
    if (!texts_.empty()) {
      add_classes();
      add_widths();
      add_formats();
      for (Shape& shape : shapes_of(texts_)) add(std::move(shape.regex), shape.cost, Sort::shape);
      add_texts();
    }
    std::ranges::stable_sort(patterns_, {}, &ValuePattern::cost);
    return std::move(patterns_);
  }

 private:
  void add(Regex regex, float cost, Sort sort) { add({std::move(regex), cost, sort}); }

  void add(ValuePattern pattern) {
    const auto allow_empty = [](Regex& regex) {
      const bool is_run = regex.kind() == Regex::Kind::repeat && regex.min() == 1;
      regex = is_run ? Regex::repeat(regex.body(), 0, regex.max()) : Regex::optional(regex);
    };
    if (has_empty_) allow_empty(pattern.regex);
    if (has_empty_ && pattern.when_quoted) allow_empty(*pattern.when_quoted);
    const auto twin = std::ranges::find_if(patterns_, [&](const ValuePattern& other) {
      return other.regex == pattern.regex && other.is_lazy == pattern.is_lazy &&
             other.when_quoted == pattern.when_quoted;
    });
    if (twin == patterns_.end()) return patterns_.push_back(std::move(pattern));
    twin->cost = std::min(twin->cost, pattern.cost);
  }

  void add_stock() {
    static const std::vector<Regex> parsed = [] {
      std::vector<Regex> all;
      all.reserve(stock.size());
      for (const Stock& row : stock) all.push_back(parse_regex(row.pattern));
      return all;
    }();
    for (std::size_t i = 0; i < stock.size(); ++i) {
      const Stock& row = stock[i];
      if ((kinds_ & ~row.takes) == 0 && (row.needs & ~kinds_) == 0)
        add(parsed[i], row.cost, row.sort);
    }
  }

  /// The punctuation next to the marks in one view, past any spaces. A tab counts.
  [[nodiscard]] CharSet delimiters(const View& view) const {
    CharSet found;
    for (const Span mark : sample_.marks) {
      Offset at = view.is_mirrored ? view.opposite(mark.start) : mark.end;
      while (view.text[at] == ' ') ++at;
      if (view.is(at, kind::punctuation) || view.text[at] == '\t')
        found = found | CharSet::of(view.characters(view.slice({at, view.after_character(at)})));
    }
    return found - used_;
  }

  void add_delimited() {
    const CharSet right = delimiters(sample_.forward);
    const CharSet left = delimiters(sample_.backward);
    for (const CharSet& stops : {right, left, right | left}) {
      if (!stops.empty())
        add_up_to(stops, (stops == right ? rate::delimited : rate::opened) +
                             rate::each_delimiter * static_cast<float>(stops.size() - 1));
    }
    // The last of a list, or of a query string, ends otherwise than the rest.
    for (const auto stops : {U",;", U",)", U",}", U",]", U"&\""}) {
      if (right.intersects(CharSet::of(stops)) && !used_.intersects(CharSet::of(stops)))
        add_up_to(CharSet::of(stops), rate::delimited + 2 * rate::each_delimiter);
    }
    for (const std::u32string_view pair :
         {U"\"\"", U"''", U"``", U"[]", U"()", U"{}", U"<>", U"><"}) {
      const auto is_enclosed = [&](Span mark) {
        return static_cast<char32_t>(view_.text[mark.start - 1]) == pair[0] &&
               static_cast<char32_t>(view_.text[mark.end]) == pair[1];
      };
      if (std::ranges::all_of(sample_.marks, is_enclosed)) add_enclosed(pair[0], pair[1]);
    }
    if (left.contains('(') || right.contains(')')) {
      static const Regex argument = parse_regex(R"((?:[^(),\n]|\([^()\n]*\))+)");
      add(argument, rate::delimited + 2 * rate::nested, Sort::open);
    }
    if (view_.text.find('"') != std::string::npos) add_quoted_cells();
  }

  void add_up_to(const CharSet& stops, float cost) {
    const CharSet solid = all_but(stops | chars::space());
    add(one_or_more(all_but(stops)), cost, Sort::open);
    add(Regex::concat({zero_or_more(all_but(stops)), Regex::set(solid)}), cost + rate::trimmed,
        Sort::open);
    if ((kinds_ & kind::space) == 0)
      add(one_or_more(solid), cost + rate::each_delimiter, Sort::open);
  }

  void add_enclosed(char32_t open, char32_t close) {
    const CharSet closer = CharSet::of(close);
    const bool is_number = kinds_ == kind::digit;
    add(one_or_more(all_but(closer)), is_number ? rate::delimited : rate::enclosed, Sort::open);
    const auto add_runs_or = [&](const CharSet& stops, Regex other) {
      add(Regex::repeat(Regex::either({Regex::set(all_but(stops)), std::move(other)}), 1,
                        Regex::unbounded),
          rate::enclosed + rate::nested, Sort::open);
    };
    const Regex opening = Regex::literal({&open, 1});
    const Regex closing = Regex::literal({&close, 1});
    if (open != close) {
      const CharSet both = closer | CharSet::of(open);
      return add_runs_or(both, Regex::concat({opening, zero_or_more(all_but(both)), closing}));
    }
    if (view_.text.find({'\\', static_cast<char>(close)}) != std::string::npos)
      add_runs_or(closer | CharSet::of('\\'),
                  Regex::concat({Regex::literal(U"\\"), Regex::set(chars::dot())}));
    if (view_.text.find(std::string(2, static_cast<char>(close))) != std::string::npos)
      add_runs_or(closer, Regex::concat({closing, closing}));
  }

  /// A cell of a CSV file, with its quotes or without.
  void add_quoted_cells() {
    const Span mark = sample_.marks[0];
    const Offset before = mark.start - (view_.text[mark.start - 1] == '"' ? 2 : 1);
    const Offset after = mark.end + (view_.text[mark.end] == '"' ? 1 : 0);
    const Offset beside = view_.is_edge(after) ? before : after;
    if (!view_.is_one_of(beside, ",;|\t")) return;
    const CharSet delimiter = CharSet::of(static_cast<char32_t>(view_.text[beside]));
    static const Regex plain = parse_regex(R"([^"\n]+)");
    static const Regex doubled = parse_regex(R"((?:[^"\n]|"")+)");
    static const Regex string = parse_regex(R"((?:"[^"\n]*")+)");
    const float cost = rate::delimited + rate::each_delimiter;
    const Regex bare = one_or_more(all_but(delimiter | CharSet::of('"')));
    add({bare, cost, Sort::open, false, plain});
    if (view_.text.find("\"\"") != std::string::npos)
      add({bare, cost + rate::each_delimiter, Sort::open, false, doubled});
    add(Regex::either({string, bare}), cost + rate::each_delimiter, Sort::open);
  }

  void add_classes() {
    const CharSet others = used_ - chars::word();
    const bool is_foreign = (kinds_ & (kind::foreign | kind::unspaced)) != 0;
    if (is_foreign || ((sample_.kinds & kind::foreign) != 0 && (kinds_ & kind::letter) != 0)) {
      const CharSet letters =
          chars::unicode_letter() |
          (used_.intersects(chars::unicode_mark()) ? chars::unicode_mark() : CharSet());
      add(one_or_more(letters | chars::word()), rate::delimited + rate::foreign, Sort::run);
      add(one_or_more(letters | used_), rate::own_class + rate::foreign, Sort::run);
      const Regex word = one_or_more(letters);
      add(Regex::concat({word, Regex::repeat(Regex::concat({Regex::literal(U" "), word}), 0,
                                             Regex::unbounded)}),
          rate::own_class + rate::trimmed, Sort::run);
    }
    if (!others.empty() && !is_foreign)
      add(one_or_more(others | ((kinds_ & kind::letter) != 0 ? chars::word() : chars::digit())),
          rate::own_class, Sort::run);

    const auto size = static_cast<std::uint32_t>(texts_[0].size());
    const bool has_one_size =
        std::ranges::all_of(texts_, [&](const auto& text) { return text.size() == size; });
    const auto add_counted = [&](const CharSet& members, float cost) {
      if (has_one_size && members.includes(used_))
        add(Regex::repeat(Regex::set(members), size, size), cost, Sort::shape);
    };
    for (const CharSet& hex :
         {chars::digit() | CharSet::range('a', 'f'), chars::digit() | CharSet::range('A', 'F')}) {
      if (!hex.includes(used_) || size < min_hex_digits) continue;
      add(one_or_more(hex), rate::hex, Sort::run);
      add_counted(
          hex, kinds_ == kind::digit ? rate::counted + rate::trimmed : rate::hex + rate::foreign);
    }
    add_counted(chars::digit(), rate::counted);
    add_counted(chars::upper(), rate::counted);
    add_counted(chars::upper() | chars::digit(), rate::counted + rate::trimmed);
    // A value that a space ends is not ended by its length.
    if (has_one_size && !view_.is(sample_.marks[0].end, kind::space))
      add(Regex::repeat(Regex::set(chars::dot()), size, size), rate::counted + rate::trimmed,
          Sort::open);
  }

  void add_widths() {
    const std::optional<Cell> cell = cell_of(sample_);
    if (!cell || cell->next > max_width) return;
    const Offset start = column_of(view_, sample_.marks[0].start);
    for (const Offset end : {cell->end, cell->next}) {
      if (end <= start) continue;
      const Regex head = Regex::repeat(Regex::set(chars::dot()), 0, end - start - 1);
      add(Regex::concat({head, Regex::set(members_of(kind::visible))}), rate::width, Sort::open);
    }
  }

  /// The formats under which the marks are least surprising.
  void add_formats() {
    const std::vector<std::u32string_view> texts(texts_.begin(), texts_.end());
    std::vector<std::pair<float, const formats::Format*>> fitting;
    for (const formats::Format* format : formats::starting(texts, false)) {
      float total = rate::format.at(static_cast<std::size_t>(format->frequency())) * rate::text;
      const bool fits = std::ranges::all_of(texts, [&](std::u32string_view text) {
        const std::optional<float> surprise = formats::surprise(*format, text);
        total += surprise.value_or(0);
        return surprise.has_value();
      });
      if (fits) fitting.emplace_back(total, format);
    }
    std::ranges::sort(fitting);
    fitting.resize(std::min(fitting.size(), max_formats));
    // A plain word or number fits many formats by accident.
    const bool is_plain =
        (kinds_ & kind::punctuation) == 0 && ((kinds_ & kind::digit) == 0 || kinds_ == kind::digit);
    for (const auto& [surprise, format] : fitting) {
      const float cost = rate::format.at(static_cast<std::size_t>(format->frequency())) +
                         (is_plain ? rate::delimited : 0);
      for (formats::Spelling& spelling : formats::spellings(*format, texts, {}, 1))
        add(std::move(spelling.regex), cost, Sort::shape);
    }
  }

  void add_texts() {
    if (texts_.size() > max_listed_texts) return;
    std::ranges::stable_sort(texts_, std::greater(), &std::u32string::size);
    std::vector<Regex> branches;
    branches.reserve(texts_.size());
    for (const std::u32string& text : texts_) branches.push_back(Regex::literal(text));
    add(Regex::either(std::move(branches)),
        rate::text + rate::delimited * static_cast<float>(texts_.size() - 1), Sort::text);
  }

  const Sample& sample_;
  const View& view_;
  /// The marks' distinct texts, without an empty one.
  std::vector<std::u32string> texts_;
  bool has_empty_ = false;
  Kinds kinds_ = 0;
  CharSet used_;
  std::vector<ValuePattern> patterns_;
};

}  // namespace

std::vector<ValuePattern> value_patterns(const Sample& sample) {
  return Proposer(sample).propose();
}

}  // namespace inferex::extraction
