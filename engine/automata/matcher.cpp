#include "engine/automata/matcher.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "engine/automata/terms.h"
#include "engine/text/utf8.h"

namespace inferex {

using automata::ascii_size;
using automata::State;
using automata::Terms;

/// One row of the table for each state met so far, with a column for each letter and two more.
/// A state is known by the offset of its row. When the table is full it starts afresh.
class Matcher::Automaton {
 public:
  explicit Automaton(const Regex& regex)
      : start_{terms_.add(regex)},
        base_size_(terms_.size()),
        ascii_(terms_.ascii_alphabet()),
        wide_(terms_.wide_alphabet()),
        first_wide_column_(first_ascii_column + ascii_.size),
        width_(first_wide_column_ + wide_.representatives().size()) {
    column_of_byte_.fill(undecoded_column);
    for (char32_t c = 0; c < ascii_size; ++c)
      column_of_byte_[c] = first_ascii_column + ascii_.letter_of[c];
    table_.reserve(2 * byte_columns +
                   std::min<std::size_t>(width_ * (base_size_ + base_size_ / 2), max_cells));
    clear_table();
  }

  bool matches(std::string_view bytes) {
    Row row = start_row_;
    while (true) {
      row = follow_known(row, bytes);
      if (bytes.empty()) return accepts(row);
      row = advance(row, take_character(bytes));
      if (row == dead) return false;
    }
  }

  bool matches(std::u32string_view line) {
    Row row = start_row_;
    for (const char32_t c : line) {
      row = advance(row, c);
      if (row == dead) return false;
    }
    return accepts(row);
  }

  /// Calls `visit(index, matches)` for the lines in turn, while it returns true. Returns the index
  /// at which it stopped.
  template <class Visit>
  std::size_t judge(std::span<const std::string_view> lines, Visit visit) {
    for (std::size_t index = 0; index < lines.size();) {
      if (index + lanes + lines_ahead <= lines.size()) {
        for (const std::string_view line : lines.subspan(index + lines_ahead, lanes)) {
          __builtin_prefetch(line.data());
          __builtin_prefetch(line.data() + line.size() / 2);
          __builtin_prefetch(line.data() + line.size());
        }
      }
      std::array<std::optional<bool>, lanes> known;
      if (index + lanes <= lines.size())
        known = known_verdicts(lines.subspan(index).first<lanes>());
      for (std::size_t lane = 0; lane < lanes && index < lines.size(); ++lane, ++index) {
        const std::optional<bool> verdict = known[lane];
        if (!visit(index, verdict ? *verdict : matches(lines[index]))) return index;
      }
    }
    return lines.size();
  }

  template <class Visit>
  void for_each_prefix(std::string_view bytes, Visit visit) {
    std::string_view rest = bytes;
    for (Row row = start_row_; row != dead;) {
      if (accepts(row)) visit(bytes.size() - rest.size());
      if (rest.empty()) return;
      const Row next = table_[row + column_of_byte_[static_cast<unsigned char>(rest.front())]];
      if (next != unknown) rest.remove_prefix(1);
      row = next != unknown ? next : advance(row, take_character(rest));
    }
  }

 private:
  using Row = std::uint32_t;

  /// Never filled in, so that a byte past ASCII leaves the fast loop.
  static constexpr std::uint8_t undecoded_column = 0;
  /// Holds the index of the row's own state.
  static constexpr std::uint8_t state_column = 1;
  static constexpr std::uint8_t first_ascii_column = 2;
  static constexpr std::size_t byte_columns = first_ascii_column + ascii_size;
  /// The table starts with these two rows, in which every byte leads back to the same row.
  static constexpr Row unknown = 0;
  static constexpr Row dead = byte_columns;
  /// These keep a matcher to about ten megabytes.
  static constexpr std::size_t max_cells = 1 << 20;
  static constexpr std::size_t max_derived_terms = 1 << 17;

  /// Each step in the table waits for the one before, so this many lines take their steps in turn.
  static constexpr std::size_t lanes = 5;
  /// The lines of one kind lie far apart in a file, so they are fetched early.
  static constexpr std::size_t lines_ahead = 2 * lanes;

  /// Uses only what the table knows. `unknown` and `dead` are never left, so no step is tested.
  [[nodiscard]] std::array<std::optional<bool>, lanes> known_verdicts(
      std::span<const std::string_view, lanes> lines) const {
    const auto step = [table = table_.data(), this](std::size_t row, char byte) -> std::size_t {
      return (table + column_of_byte_[static_cast<unsigned char>(byte)])[row];
    };
    std::array<std::size_t, lanes> rows{};
    rows.fill(start_row_);
    std::size_t shortest = lines[0].size();
    for (const std::string_view line : lines) shortest = std::min(shortest, line.size());
    [&]<std::size_t... lane>(std::index_sequence<lane...>) {
      const std::array<std::string_view, lanes> bytes{lines[lane]...};
      for (std::size_t i = 0; i < shortest; ++i)
        ((rows[lane] = step(rows[lane], bytes[lane][i])), ...);
    }(std::make_index_sequence<lanes>());
    const std::array<std::size_t, lanes> reached = rows;
    std::array<std::optional<bool>, lanes> verdicts;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      std::size_t row = reached[lane];
      for (const char byte : lines[lane].substr(row > dead ? shortest : lines[lane].size()))
        row = step(row, byte);
      if (row != unknown) verdicts[lane] = row != dead && accepts(row);
    }
    return verdicts;
  }

  /// Consumes bytes for as long as the table has a live state for them.
  Row follow_known(Row from, std::string_view& bytes) const {
    const Row* const table = table_.data();
    std::size_t row = from;
    std::size_t read = 0;
    for (; read < bytes.size(); ++read) {
      const Row* const column = table + column_of_byte_[static_cast<unsigned char>(bytes[read])];
      const std::size_t next = column[row];
      if (next <= dead) break;
      row = next;
    }
    bytes.remove_prefix(read);
    return row;
  }

  Row advance(Row row, char32_t c) {
    const std::size_t column =
        c < ascii_size ? column_of_byte_[c] : first_wide_column_ + wide_.letter_of(c);
    const Row next = table_[row + column];
    return next != unknown ? next : discover(row, c, column);
  }

  Row discover(Row row, char32_t c, std::size_t column) {
    if (table_.size() > max_cells || terms_.size() > kept_size_ + max_derived_terms)
      row = restart(row);
    const auto [target, alike] = terms_.step(state_of(row), c);
    const Row next = target.term == Terms::nothing ? dead : row_of(target);
    table_[row + column] = next;
    if (c < ascii_size) {
      (alike & ascii_.representatives).for_each([&](char32_t other) {
        table_[row + column_of_byte_[other]] = next;
      });
    }
    return next;
  }

  Row row_of(State state) {
    if (state.index() >= rows_.size()) rows_.resize(4 * terms_.size(), unknown);
    Row& row = rows_[state.index()];
    if (row == unknown) {
      row = table_.size();
      table_.resize(row + width_);
      table_[row + state_column] = state.index();
    }
    return row;
  }

  [[nodiscard]] State state_of(Row row) const { return State::at(table_[row + state_column]); }
  [[nodiscard]] bool accepts(Row row) const { return terms_.accepts(state_of(row)); }

  /// Forgets every state but the start and the given one, whose new row it returns.
  Row restart(Row row) {
    State state = state_of(row);
    state.term = terms_.collect_garbage(base_size_, state.term);
    clear_table();
    return row_of(state);
  }

  void clear_table() {
    kept_size_ = terms_.size();
    rows_.clear();
    table_.assign(byte_columns, unknown);
    table_.resize(2 * byte_columns, dead);
    start_row_ = row_of(start_);
  }

  Terms terms_{automata::Universe::strings};
  State start_;
  std::size_t base_size_;
  std::size_t kept_size_ = 0;
  automata::AsciiAlphabet ascii_;
  automata::WideAlphabet wide_;
  std::size_t first_wide_column_;
  std::size_t width_;
  std::array<std::uint8_t, 256> column_of_byte_{};
  std::vector<Row> table_;
  /// By the index of the state.
  std::vector<Row> rows_;
  Row start_row_ = unknown;
};

Matcher::Matcher(const Regex& regex) : automaton_(std::make_unique<Automaton>(regex)) {}
Matcher::Matcher(Matcher&&) noexcept = default;
Matcher& Matcher::operator=(Matcher&&) noexcept = default;
Matcher::~Matcher() = default;

bool Matcher::matches(std::string_view utf8) { return automaton_->matches(utf8); }
bool Matcher::matches(std::u32string_view line) { return automaton_->matches(line); }

std::size_t Matcher::first_miss(std::span<const std::string_view> lines) {
  return automaton_->judge(lines, [](std::size_t, bool matches) { return matches; });
}

void Matcher::match_each(std::span<const std::string_view> lines, std::span<char> verdicts) {
  automaton_->judge(lines, [&](std::size_t index, bool matches) {
    verdicts[index] = matches ? 1 : 0;
    return true;
  });
}

void Matcher::prefix_lengths(std::string_view utf8, std::vector<std::size_t>& lengths) {
  lengths.clear();
  automaton_->for_each_prefix(utf8, [&](std::size_t length) { lengths.push_back(length); });
}

std::optional<std::size_t> Matcher::longest_prefix(std::string_view utf8) {
  std::optional<std::size_t> longest;
  automaton_->for_each_prefix(utf8, [&](std::size_t length) { longest = length; });
  return longest;
}

}  // namespace inferex
