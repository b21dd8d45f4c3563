#include "engine/lines/grouping/groups.h"

#include <tsl/robin_map.h>

#include <array>
#include <numeric>

#include "engine/lines/grouping/shapes.h"
#include "engine/lines/grouping/wordings.h"
#include "engine/text/errors.h"
#include "engine/text/excerpt.h"
#include "engine/text/limits.h"
#include "engine/text/parallel.h"

namespace inferex::grouping {
namespace {

/// Enough to measure the share of a column within a few percent.
constexpr std::size_t header_sample_size = 400;
constexpr std::size_t samples_per_header = 16;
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
    std::vector<std::string_view> voters = evenly_spaced(firsts_, header_sample_size);
    std::ranges::copy(evenly_spaced(lines, header_sample_size / 4), std::back_inserter(voters));
    result_.headers = Header::learn(voters);
    result_.header_samples.resize(result_.headers.size());
    read_wordings();
    for (auto& samples : result_.header_samples)
      samples = evenly_spaced(samples, samples_per_header);
  }

  /// Lines that are no messages go to `values`: all of them, unless a good share are messages.
  Grouping group(Members& values) && {
    const std::vector<std::uint32_t> kinds = merge_wordings(wordings_, stop_);
    std::size_t evident = 0;
    for (std::size_t i = 0; i < kinds.size(); ++i) {
      if (kinds[i] == i && is_evident(i)) evident += wordings_[i].lines;
    }
    const bool are_messages = evident * 3 >= skeletons_.size();
    std::vector<Group> groups(kinds.size());
    for (std::uint32_t line = 0; line < skeletons_.size(); ++line) {
      const std::uint32_t kind = kinds[wording_of_[skeletons_[line]]];
      const bool is_value = !are_messages || (is_wordless_[kind] && !heads_[kind].header);
      (is_value ? values : groups[kind].members).push_back(line);
    }
    for (std::size_t i = 0; i < groups.size(); ++i) {
      groups[i].header = heads_[i].header;
      if (!groups[i].members.empty()) result_.groups.push_back(std::move(groups[i]));
    }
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

  void read_wordings() {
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
        if (wordings_.size() == limits::wording_count) {
          throw LimitError("the lines have over " + counted(limits::wording_count, "wording") +
                           ", which is the limit; they seem to be free text");
        }
        wordings_.push_back(wording);
        heads_.push_back(head);
        is_wordless_.push_back(wording.word_count() == 0);
      }
      wording_of_.push_back(entry->second);
      wordings_[entry->second].lines += counts_[i];
    }
  }

  /// Whether its lines are surely messages or records, and not names, addresses or dates.
  [[nodiscard]] bool is_evident(std::size_t kind) const {
    const Wording& wording = wordings_[kind];
    const std::size_t words = wording.word_count();
    if (const auto& [header, cells] = heads_[kind]; header)
      return words > 0 || wording.merged > 0 || cells >= cells_of_record ||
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
  std::vector<bool> is_wordless_;
  std::vector<std::string_view> cells_;
};

}  // namespace

Grouping group_lines(Lines lines, const std::stop_token& stop) {
  Grouping result;
  Members values;
  if (are_short(lines)) {
    values.resize(lines.size());
    std::iota(values.begin(), values.end(), 0);
  } else if (!lines.empty()) {
    result = Messages(lines, stop).group(values);
  }
  for (Members& members : group_by_shape(lines, values, stop))
    result.groups.push_back({.members = std::move(members), .holds_values = true});
  std::ranges::sort(result.groups, [](const Group& a, const Group& b) {
    return std::pair(b.members.size(), a.members[0]) < std::pair(a.members.size(), b.members[0]);
  });
  return result;
}

}  // namespace inferex::grouping
