#include "engine/lines/grouping/groups.h"

#include <tsl/robin_map.h>

#include <array>
#include <numeric>

#include "engine/lines/grouping/shapes.h"
#include "engine/lines/grouping/wordings.h"
#include "engine/text/errors.h"

#include "engine/text/parallel.h"

namespace inferex::grouping {
namespace {

/// Enough to measure the share of a column within a few percent.
constexpr std::size_t header_sample_size = 400;
constexpr std::size_t samples_per_header = 16;
/// No program has more kinds of message. Wordings are merged whenever there are twice as many.
constexpr std::size_t max_kinds = 20'000;
/// A value has fewer cells than a record that is all header, such as a line of an access log.
constexpr std::size_t cells_of_record = 5;

/// What a line is like once its numbers and ids are left out. Most lines of a log share theirs
/// with many others, and only the first of each is read closely. This loop reads every byte of
/// the input, so it has no branch.
Key skeleton_of(std::string_view line) {
  struct Effect {
    Key in_run;
    Key is_digit;
  };
  static constexpr auto effects = [] {
    std::array<Effect, 256> all{};
    for (char c = '0'; c <= 'z'; ++c)
      all[static_cast<unsigned char>(c)] = {is_alnum(c) ? ~Key{0} : 0, is_digit(c) ? ~Key{0} : 0};
    return all;
  }();
  Key key = 0;
  Key before_run = 0;
  Key has_digit = 0;
  for (const char c : line) {
    const auto byte = static_cast<unsigned char>(c);
    const Effect& effect = effects[byte];
    has_digit = (has_digit | effect.is_digit) & effect.in_run;
    const Key longer = key * 33 + byte;
    key = has_digit != 0 ? before_run + 1 : longer;
    before_run = effect.in_run != 0 ? before_run : longer;
  }
  return mix(key, 0);
}

/// Whether most lines are too short to be messages.
bool are_short(Lines lines) {
  constexpr std::size_t looked_at = 200;
  const std::size_t step = lines.size() / looked_at + 1;
  std::size_t total = 0;
  std::size_t long_ones = 0;
  for (std::size_t i = 0; i < lines.size(); i += step, ++total) {
    const auto parts_cells = [](char c) { return is_among(c, " \t,;|"); };
    long_ones += std::ranges::count_if(lines[i], parts_cells) >= 2 ? 1 : 0;
  }
  return long_ones * 4 < total;
}

class Messages {
 public:
  Messages(Lines lines, std::stop_token stop) : stop_(std::move(stop)) {
    find_skeletons(lines);
    // Common lines outvote damaged ones, and rare messages show where the header ends.
    std::vector<std::string_view> voters = evenly_spaced(lines, header_sample_size / 4);
    if (voters.size() < lines.size())
      std::ranges::copy(evenly_spaced(firsts_, header_sample_size), std::back_inserter(voters));
    result_.headers = Header::learn(voters);
    result_.header_samples.resize(result_.headers.size());
  }

  /// Lines without words go to `values`. Nothing, unless a good share of the lines are messages.
  std::optional<Grouping> group(Members& values) && {
    if (!read_wordings()) return std::nullopt;
    std::size_t evident = 0;
    for (std::size_t i = 0; i < wordings_.size(); ++i)
      evident += is_evident(i) ? wordings_[i].lines : 0;
    if (evident * 3 < skeletons_.size()) return std::nullopt;
    std::vector<Group> groups(wordings_.size());
    for (std::uint32_t line = 0; line < skeletons_.size(); ++line) {
      const std::uint32_t kind = wording_of_[skeletons_[line]];
      (wordings_[kind].header == 0 && !has_words(kind) ? values : groups[kind].members)
          .push_back(line);
    }
    for (std::size_t i = 0; i < groups.size(); ++i) {
      groups[i].header = heads_[i].header;
      if (!groups[i].members.empty()) result_.groups.push_back(std::move(groups[i]));
    }
    for (auto& samples : result_.header_samples)
      samples = evenly_spaced(samples, samples_per_header);
    return std::move(result_);
  }

 private:
  struct Head {
    std::optional<std::size_t> header;
    std::size_t cells = 0;
  };

  void find_skeletons(Lines lines) {
    tsl::robin_map<Key, std::uint32_t> known;
    std::vector<Key> keys(lines.size());
    in_halves(lines.size(), [&](std::size_t, std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) {
        throw_if_cancelled(stop_);
        keys[i] = skeleton_of(lines[i]);
      }
    });
    skeletons_.reserve(lines.size());
    for (const std::string_view line : lines) {
      throw_if_cancelled(stop_);
      const auto [entry, is_new] = known.try_emplace(keys[skeletons_.size()], firsts_.size());
      if (is_new) {
        firsts_.push_back(line);
        counts_.push_back(0);
      }
      skeletons_.push_back(entry->second);
      ++counts_[entry->second];
    }
  }

  /// Leaves the message in `line`.
  Head take_header(std::string_view& line) {
    for (std::size_t i = 0; i < result_.headers.size(); ++i) {
      if (const auto message = result_.headers[i].cut(line, cells_)) {
        result_.header_samples[i].push_back(std::exchange(line, *message));
        return {i, cells_.size()};
      }
    }
    return {};
  }

  /// False if the lines prove to be free text.
  bool read_wordings() {
    tsl::robin_map<Key, std::uint32_t> known;
    std::vector<Token> tokens;
    Wording wording;
    for (std::size_t i = 0; i < firsts_.size(); ++i) {
      throw_if_cancelled(stop_);
      std::string_view message = firsts_[i];
      const Head head = take_header(message);
      tokenize(message, tokens);
      wording.header = head.header ? mix(*head.header + 1, head.cells << 8U) : 0;
      wording.read(tokens);
      const auto [entry, is_new] = known.try_emplace(wording.key(), wordings_.size());
      if (is_new) {
        wordings_.push_back(wording);
        heads_.push_back(head);
      }
      wording_of_.push_back(entry->second);
      wordings_[entry->second].lines += counts_[i];
      if (wordings_.size() < 2 * max_kinds) continue;
      merge();
      if (wordings_.size() > max_kinds) return false;
      known.clear();
      for (std::uint32_t kept = 0; kept < wordings_.size(); ++kept)
        known.emplace(wordings_[kept].key(), kept);
    }
    merge();
    return true;
  }

  /// Keeps one wording of each kind.
  void merge() {
    const std::vector<std::uint32_t> kinds = merge_wordings(wordings_, stop_);
    std::vector<std::uint32_t> places(kinds.size());
    std::uint32_t kept = 0;
    for (std::size_t i = 0; i < kinds.size(); ++i) {
      if (kinds[i] != i) continue;
      std::swap(wordings_[kept], wordings_[i]);
      heads_[kept] = heads_[i];
      places[i] = kept++;
    }
    wordings_.resize(kept);
    heads_.resize(kept);
    for (std::uint32_t& wording : wording_of_) wording = places[kinds[wording]];
  }

  [[nodiscard]] bool has_words(std::size_t kind) const {
    return wordings_[kind].word_count() > 0 || wordings_[kind].merged > 0;
  }

  /// Whether its lines are surely messages or records, and not names, addresses or dates.
  [[nodiscard]] bool is_evident(std::size_t kind) const {
    const Wording& wording = wordings_[kind];
    const std::size_t words = wording.word_count();
    if (const auto& [header, cells] = heads_[kind]; header)
      return has_words(kind) || cells >= cells_of_record ||
             result_.headers[*header].delimiter() != 0;
    if (wording.starts_with_key) return wording.lines > 1;
    const bool tells = std::ranges::any_of(wording.symbols, &Symbol::is_telling);
    return wording.lines > 1 && words >= (tells ? 2 : 3) && words < wording.symbols.size();
  }

  std::stop_token stop_;
  Grouping result_;
  /// By line.
  std::vector<std::uint32_t> skeletons_;
  // By skeleton.
  std::vector<std::string_view> firsts_;
  std::vector<std::size_t> counts_;
  std::vector<std::uint32_t> wording_of_;
  // By wording.
  std::vector<Wording> wordings_;
  std::vector<Head> heads_;

  std::vector<std::string_view> cells_;
};

}  // namespace

Grouping group_lines(Lines lines, const std::stop_token& stop) {
  Members values;
  std::optional<Grouping> messages;
  if (!lines.empty() && !are_short(lines)) messages = Messages(lines, stop).group(values);
  if (!messages) {
    values.resize(lines.size());
    std::iota(values.begin(), values.end(), 0);
  }
  Grouping result = std::move(messages).value_or(Grouping());
  std::ranges::move(group_by_shape(lines, values, stop), std::back_inserter(result.groups));
  std::ranges::sort(result.groups, [](const Group& a, const Group& b) {
    return std::pair(b.members.size(), a.members[0]) < std::pair(a.members.size(), b.members[0]);
  });
  return result;
}

}  // namespace inferex::grouping
