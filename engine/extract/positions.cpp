#include <algorithm>
#include <string>
#include <utility>

#include "engine/extract/contexts.h"
#include "engine/extract/layout.h"
#include "engine/regex/parse.h"

namespace inferex::extraction {
namespace {

namespace fee {
constexpr float column = 2.2F;
/// In a table, a column is the plainest context there is.
constexpr float table_column = 1.0F;
constexpr float aligned_width = 1.9F;
/// Counting a character that does not divide rows, such as a colon or a bracket.
constexpr float count = 2.6F;
/// A far column is more often an accident.
constexpr float each_field = 0.06F;
constexpr float each_count = 0.6F;
/// Spaces divide words as well as fields.
constexpr float spaces = 0.2F;
/// Lines that are indented by turns are code or an outline.
constexpr float ragged = 1.5F;
constexpr float wide_gaps = 0.9F;
constexpr float quoted_cells = 0.5F;
constexpr float width = 3.4F;
/// People count from the left when they can.
constexpr float from_right = 0.8F;
/// For each token between the start of the field and the value.
constexpr float bridge = 0.5F;
}  // namespace fee

constexpr std::string_view row_delimiters = ",;|\t";
constexpr std::size_t max_delimiters = 8;
constexpr std::size_t max_bridge_tokens = 5;
/// Counts past this are slow in some engines, and nobody's table has so many columns.
constexpr Offset max_fields = 200;
/// Rows of a table all have as many fields, but for a title or a total.
constexpr std::size_t lines_an_odd_row = 4;

Regex any_number(const CharSet& members, Offset min = 0) {
  return Regex::repeat(Regex::set(members), min, Regex::unbounded);
}

class Counter {
 public:
  Counter(const Sample& sample, Side side)
      : sample_(sample),
        view_(side == Side::left ? sample.forward : sample.backward),
        make_{view_} {
    for (const Span mark : sample.marks) {
      targets_.push_back(view_.is_mirrored ? view_.opposite(mark.end) : mark.start);
      root_.marks.push_back(view_.line_start(targets_.back()));
    }
    for (const Span line : sample.lines) {
      const Offset start = view_.is_mirrored ? view_.opposite(line.end) : line.start;
      root_.sites.push_back({start, start});
    }
    Step anchor{[](Offset at) { return at; },
                {view_.is_mirrored ? Piece::Kind::line_end : Piece::Kind::line_start}};
    root_.steps.push_back(std::make_shared<const Step>(std::move(anchor)));
    root_.cost = view_.is_mirrored ? fee::from_right : 0;
  }

  std::vector<Context> count() && {
    add_spaced_fields();
    for (const std::string& delimiter : delimiters()) add_delimited_fields(delimiter);
    if (view_.skip(targets_[0], kind::digit) >= targets_[0] + sample_.marks[0].size()) {
      emit(root_.then(view_, make_.run(kind::any & ~kind::digit, 0, fee::count + fee::each_count)),
           basis::count);
    }
    if (!view_.is_mirrored) add_widths();
    return std::move(contexts_);
  }

 private:
  /// Takes as many fields as lie before the first mark. `after_field` gives `nowhere` at the last.
  template <class AfterField>
  std::optional<Path> skip_fields(const Path& from, const AfterField& after_field,
                                  const Regex& field, float cost) {
    Offset times = 0;
    for (Offset at = after_field(from.marks[0]); at <= targets_[0]; at = after_field(at)) {
      if (++times > max_fields) return std::nullopt;
    }
    auto advance = [after_field, times](Offset at) {
      for (Offset i = 0; i < times && at != nowhere; ++i) at = after_field(at);
      return at;
    };
    return from.then(view_, {advance,
                             {.regex = Regex::repeat(field, times, times)},
                             cost + fee::each_field * static_cast<float>(times)});
  }

  /// Whether most lines have as many fields as the marked one, and that is three or more.
  template <class AfterField>
  [[nodiscard]] bool is_table(const Path& from, const AfterField& after_field) const {
    const auto count_fields = [&](Offset at) {
      Offset count = 0;
      for (; at != nowhere && count <= max_fields; at = after_field(at)) ++count;
      return count;
    };
    const Offset wanted = count_fields(from.marks[0]);
    if (wanted < 3 || from.sites.size() < 2) return false;
    std::size_t odd = 0;
    for (const Site& site : from.sites) {
      odd += !view_.is_edge(site.at) && count_fields(site.at) != wanted ? 1 : 0;
      if (odd * lines_an_odd_row > from.sites.size()) return false;
    }
    return true;
  }

  template <class AfterField>
  [[nodiscard]] float column_fee(const Path& from, const AfterField& after_field,
                                 float otherwise = fee::column) const {
    return is_table(from, after_field) ? fee::table_column : otherwise;
  }

  void add_spaced_fields() {
    const auto indented = root_.then(view_, make_.spaces(0, ""));
    if (!indented) return;
    const bool is_ragged =
        std::ranges::any_of(indented->sites, [](const Site& site) { return site.unusual != 0; });
    const Regex word = any_number(members_of(kind::visible), 1);
    const auto after_word = [&view = view_](Offset at) {
      const Offset end = view.skip(at, kind::visible);
      return view.is(end, kind::space) && end > at ? view.skip(end, kind::space) : nowhere;
    };
    bridge(
        skip_fields(*indented, after_word, view_.sequence({word, any_number(chars::space(), 1)}),
                    column_fee(*indented, after_word, fee::column + (is_ragged ? fee::ragged : 0)) +
                        fee::spaces),
        basis::column);

    const auto after_cell = [&view = view_, after_word](Offset at) {
      do {
        at = after_word(at);
      } while (at != nowhere && view.text[at - 1] == ' ' && !view.is(at - 2, kind::space));
      return at != nowhere && view.is(at - 2, kind::space) ? at : nowhere;
    };
    if (after_cell(indented->marks[0]) > targets_[0]) return;
    static const Regex words = parse_regex(R"(\S+(?: \S+)*)");
    bridge(
        skip_fields(*indented, after_cell, view_.sequence({words, any_number(chars::space(), 2)}),
                    column_fee(*indented, after_cell) + fee::wide_gaps),
        basis::column);
  }

  /// The punctuation before the first mark, nearest first, and what divides rows wherever it is.
  [[nodiscard]] std::vector<std::string> delimiters() const {
    std::vector<std::string> found;
    for (Offset at = root_.marks[0]; at < targets_[0]; at = view_.after_character(at)) {
      if (!view_.is(at, kind::punctuation) && view_.text[at] != '\t') continue;
      const std::string_view mark = view_.slice({at, view_.after_character(at)});
      std::erase(found, mark);
      found.emplace(found.begin(), mark);
    }
    std::ranges::stable_partition(found, divides_rows);
    found.resize(std::min(found.size(), max_delimiters));
    return found;
  }

  static bool divides_rows(const std::string& delimiter) {
    return delimiter.size() > 1 || row_delimiters.find(delimiter) != std::string_view::npos;
  }

  void add_delimited_fields(const std::string& delimiter) {
    const Step one = make_.past(delimiter, 1, 0);
    // Any character may divide rows, if it stands on both sides of the value and no space does.
    const auto stands_at = [&](Offset at) {
      return view_.is_edge(at) || view_.text[at] == delimiter[0];
    };
    const Span mark = sample_.marks[0];
    const bool surrounds = stands_at(targets_[0] - 1) && stands_at(targets_[0] + mark.size());
    const bool is_column =
        divides_rows(delimiter) ||
        (surrounds && delimiter != "\"" && delimiter != "'" && is_table(root_, one.advance));
    auto path = skip_fields(root_, one.advance, one.piece.regex,
                            is_column ? column_fee(root_, one.advance) : fee::count);
    if (path && !is_column) {
      const Regex& fields = path->steps.back()->piece.regex;
      const Offset times = fields.kind() == Regex::Kind::repeat ? fields.min() : 1;
      path->cost += fee::each_count * static_cast<float>(std::min<Offset>(times - 1, 3));
    }
    bridge(path, is_column ? basis::column : basis::count);
    if (!is_column || delimiter.size() > 1 || view_.text.find('"') == std::string::npos) return;

    const auto after_cell = [&view = view_, byte = delimiter[0]](Offset at) {
      for (bool quoted = false; !view.is_edge(at); ++at) {
        if (view.text[at] == byte && !quoted) return at + 1;
        quoted ^= view.text[at] == '"';
      }
      return nowhere;
    };
    const std::u32string divider = view_.characters(delimiter);
    static const Regex string = parse_regex(R"("[^"\n]*")");
    const Regex part = Regex::either({string, Regex::set(all_but(CharSet::of(divider + U'"')))});
    const Regex cell =
        view_.sequence({Regex::repeat(part, 0, Regex::unbounded), Regex::literal(divider)});
    bridge(skip_fields(root_, after_cell, cell, column_fee(root_, after_cell) + fee::quoted_cells),
           basis::column);
  }

  /// From the start of the field to the value.
  void bridge(const std::optional<Path>& field, std::uint8_t bases) {
    if (!field || !std::ranges::equal(field->marks, targets_, std::less_equal())) return;
    const auto padded = field->then(view_, make_.spaces(0, ""));
    if (!padded) return;
    const bool is_padded = padded->marks != field->marks;
    if (!is_padded) emit(field, bases, fee::each_field);
    emit(padded, bases);
    emit(padded->then(view_, optional_quote()), bases);
    if (padded->marks[0] >= targets_[0]) return;

    for (const bool keeps_words : {true, false}) {
      std::optional<Path> path = padded;
      for (std::size_t i = 0; i < max_bridge_tokens && path && path->marks[0] < targets_[0]; ++i)
        path = path->then(view_, token_step(path->marks[0], keeps_words));
      emit(path, bases);
    }
    // Or whatever stands before the last punctuation mark.
    Offset end = targets_[0];
    while (view_.is(end - 1, kind::space)) --end;
    if (!view_.is(end - 1, kind::punctuation) || (view_.text[end - 1] & 0x80) != 0) return;
    const auto past =
        padded->then(view_, make_.past(view_.slice({end - 1, end}), 1, 3 * fee::bridge));
    if (past) emit(past->then(view_, make_.spaces(0, "")), basis::count);
  }

  [[nodiscard]] Step optional_quote() const {
    static const Piece quote{.regex = Regex::optional(Regex::literal(U"\""))};
    const auto advance = [&view = view_](Offset at) { return view.text[at] == '"' ? at + 1 : at; };
    return {advance, quote, fee::each_field, ""};
  }

  [[nodiscard]] Step token_step(Offset at, bool keeps_words) const {
    if (view_.is(at, kind::space)) return make_.spaces(1, " ");
    const Offset end = view_.after_token(at);
    if (view_.skip(at, kind::digit) >= std::min(end, targets_[0]))
      return make_.run(kind::digit, 1, fee::bridge);
    if (end > targets_[0]) return make_.run(kind::upper | kind::lower, 1, fee::bridge);
    if (keeps_words || !view_.is(at, kind::word))
      return make_.literal(view_.slice({at, end}), fee::bridge);
    return make_.run(kind::word & (sample_.kinds | ~kind::foreign), 1, 2 * fee::bridge);
  }

  void add_widths() {
    const std::optional<Cell> cell = cell_of(sample_);
    const float cost = cell && cell->is_aligned ? fee::aligned_width : fee::width;
    const auto columns = [&](Offset count) {
      auto advance = [&view = view_, count](Offset at) {
        for (Offset i = 0; i < count; ++i, at = view.after_character(at)) {
          if (view.is_edge(at)) return nowhere;
        }
        return at;
      };
      return root_.then(
          view_, {advance, {.regex = Regex::repeat(Regex::set(chars::dot()), count, count)}, cost});
    };
    const Offset start = column_of(view_, targets_[0]);
    if (start > 0 && start <= max_width) emit(columns(start), basis::width);
    const auto path = cell && cell->end > cell->start + 1 ? columns(cell->start) : std::nullopt;
    if (!path) return;
    // An empty cell must not reach into the next one.
    const Offset most = cell->end - cell->start - 1;
    auto advance = [&view = view_, most](Offset at) {
      const Offset end = view.skip(at, kind::space);
      return end - at <= most ? end : nowhere;
    };
    emit(
        path->then(view_,
                   {advance, {.regex = Regex::repeat(Regex::literal(U" "), 0, most)}, fee::bridge}),
        basis::width);
  }

  void emit(const std::optional<Path>& path, std::uint8_t bases, float extra_cost = 0) {
    if (!path || path->marks != targets_) return;
    Context context{.pieces = path->pieces(view_), .cost = path->cost + extra_cost, .bases = bases};
    std::erase_if(context.pieces, [](const Piece& piece) {
      return piece.kind == Piece::Kind::plain && piece.regex.kind() == Regex::Kind::empty;
    });
    for (const Site& site : path->sites) {
      context.sites.push_back(view_.is_mirrored
                                  ? Span{view_.opposite(site.at), view_.opposite(site.origin)}
                                  : Span{site.origin, site.at});
    }
    contexts_.push_back(std::move(context));
  }

  const Sample& sample_;
  const View& view_;
  Steps make_;
  /// Where each mark's value begins, as this view reads.
  std::vector<Offset> targets_;
  Path root_;
  std::vector<Context> contexts_;
};

}  // namespace

std::vector<Context> positions(const Sample& sample, Side side) {
  return Counter(sample, side).count();
}

}  // namespace inferex::extraction
