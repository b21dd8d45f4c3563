#include "engine/lines/grouping/shapes.h"

#include <tsl/robin_map.h>

#include <functional>
#include <iterator>
#include <optional>
#include <utility>

#include "engine/lines/grouping/outline.h"
#include "engine/text/errors.h"
#include "engine/text/hash.h"

namespace inferex::grouping {
namespace {

using Kinds = std::vector<Members>;
struct Trait {
  /// What is said of a value that differs in it.
  std::string_view lapse;
  std::function<Key(std::string_view)> of;
};

/// Fewer values show no habit.
constexpr std::size_t fewest_for_habit = 6;
/// A habit is kept by all but one in six values while that makes no more than this many,
constexpr std::size_t lapses_among_few = 3;
/// or else by all but one in this many.
constexpr std::size_t values_per_lapse = 20;
/// Habits are judged on this many values, evenly spaced.
constexpr std::size_t judged_values = 2'000;
/// More forms than this are seldom met again, so they are not kept.
constexpr std::size_t max_forms = 4'000;
/// Later runs are left unread.
constexpr std::size_t max_runs = 8;
/// A closed set has at most this many words, such as the states of an order.
constexpr std::size_t max_set_size = 12;
/// A column with more outlines than this, and no main ones, is free text.
constexpr std::size_t max_outlines = 6;

/// The order of its digits and letters, or one key for all that are jumbled, as a hash is.
constexpr Key jumbled = 1;
Key makeup_of(std::string_view run) {
  std::size_t changes = 0;
  for (std::size_t i = 1; i < run.size(); ++i) changes += is_digit(run[i]) != is_digit(run[i - 1]);
  return changes > 2 ? jumbled : 2 + changes * 2 + (!run.empty() && is_digit(run[0]) ? 1 : 0);
}

bool is_past_hex(char c) { return is_letter(c) && !is_hex(c); }

Key case_of(std::string_view text) {
  return (has_any(text, is_lower) ? 1 : 0) + (has_any(text, is_upper) ? 2 : 0);
}

std::string_view run_at(std::string_view value, std::size_t index) {
  while (index-- > 0) take_run(value);
  return take_run(value);
}

class Sorter {
 public:
  Sorter(Lines lines, std::stop_token stop) : lines_(lines), stop_(std::move(stop)) {}

  std::vector<Group> sort(const Members& values) {
    find_forms(values);
    Kinds kinds;
    Kinds lettered;
    Kinds outlines = split(values, [](auto value) { return outline_of(value).key; });
    gather_hashes(outlines);
    for (Members& kind : outlines) {
      const std::string_view first = lines_[kind[0]];
      const Outline::Type type = outline_of(first).type;
      const bool may_be_text = type == Outline::Type::words ||
                               (type == Outline::Type::runs && has_any(first, is_letter));
      for (Members& part : type == Outline::Type::runs ? by_makeup(kind) : Kinds{std::move(kind)})
        (may_be_text ? lettered : kinds).push_back(std::move(part));
    }
    std::vector<Group> result;
    if (is_free_text(lettered)) {
      result.push_back({joined(lettered)});
    } else {
      std::ranges::move(lettered, std::back_inserter(kinds));
    }
    for (Members& kind : kinds) add_by_habits(std::move(kind), result);
    for (Group& group : result) {
      group.holds_values = true;
      if (!std::ranges::is_sorted(group.members)) std::ranges::sort(group.members);
    }
    return result;
  }

 private:
  /// Values that differ only in their digits have one form, and fare alike in every split.
  void find_forms(const Members& values) {
    tsl::robin_map<Key, std::uint16_t> known;
    if (!values.empty()) forms_.resize(lines_.size());
    for (const std::uint32_t line : values) {
      throw_if_cancelled(stop_);
      Key key = 0;
      for (const char c : lines_[line])
        key = key * 131 + static_cast<unsigned char>(is_digit(c) ? '0' : c);
      const auto found = known.find(key = mix(key, 0));
      forms_[line] = found != known.end() ? found->second : known.size();
      if (known.size() < max_forms) known.emplace(key, known.size());
    }
  }

  /// The largest part comes first.
  template <class KeyOf>
  [[nodiscard]] Kinds split(const Members& members, const KeyOf& key_of) const {
    tsl::robin_map<Key, std::size_t> indexes;
    // Counted from 1.
    std::vector<std::size_t> part_of_form(members.size() > max_forms ? max_forms : 0);
    Kinds parts;
    for (const std::uint32_t line : members) {
      throw_if_cancelled(stop_);
      std::size_t unkept = 0;
      std::size_t& part = forms_[line] < part_of_form.size() ? part_of_form[forms_[line]] : unkept;
      if (part == 0)
        part = indexes.try_emplace(key_of(lines_[line]), parts.size() + 1).first->second;
      if (part > parts.size()) parts.emplace_back();
      parts[part - 1].push_back(line);
    }
    std::ranges::stable_sort(parts, std::greater(), &Members::size);
    return parts;
  }

  static Members joined(const Kinds& kinds) {
    Members all;
    for (const Members& kind : kinds) all.insert(all.end(), kind.begin(), kind.end());
    return all;
  }

  template <class Test>
  [[nodiscard]] std::size_t count_in(const Members& members, Test test) const {
    return static_cast<std::size_t>(
        std::ranges::count_if(members, [&](std::uint32_t line) { return test(lines_[line]); }));
  }

  /// Among short hashes or random ids, some are all digits or all letters by chance.
  void gather_hashes(Kinds& kinds) const {
    if (kinds.size() < 2) return;
    const Members sample = evenly_spaced(kinds[0], judged_values);
    const std::size_t width = lines_[sample[0]].size();
    const bool is_in_hex =
        count_in(sample, [](auto v) { return is_all(v, is_hex); }) * 2 > sample.size();
    const auto fits = [&](std::string_view value) {
      return value.size() == width && is_all(value, is_in_hex ? is_hex : is_alnum);
    };
    const auto is_hash = [&](auto value) { return fits(value) && makeup_of(value) == jumbled; };
    if (count_in(sample, is_hash) * 4 <= sample.size()) return;
    for (Members& kind : std::span(kinds).subspan(1)) {
      const auto stays = [&](std::uint32_t line) { return !fits(lines_[line]); };
      const auto moved = std::ranges::stable_partition(kind, stays);
      kinds[0].insert(kinds[0].end(), moved.begin(), moved.end());
      kind.erase(moved.begin(), moved.end());
    }
    // The first one tells the type of the kind, so the order is restored only at the end.
    std::erase_if(kinds, [](const Members& kind) { return kind.empty(); });
  }

  /// `AB-12` and `12-AB` are two kinds, but the runs of a hash or a random id may be anything.
  [[nodiscard]] Kinds by_makeup(const Members& kind) const {
    constexpr std::size_t makeups_of_random_run = 4;
    if (kind.size() == 1) return {kind};
    const Members sample = evenly_spaced(kind, judged_values);
    std::vector<bool> is_random;
    for (std::size_t i = 0; i < max_runs && !run_at(lines_[kind[0]], i).empty(); ++i) {
      const auto makeup = [i](std::string_view value) { return makeup_of(run_at(value, i)); };
      const Kinds parts = split(sample, makeup);
      const std::size_t jumbles = count_in(sample, [&](auto v) { return makeup(v) == jumbled; });
      const bool has_main = parts[0].size() * 10 >= sample.size() * 9;
      is_random.push_back(jumbles * 4 > sample.size() ||
                          (parts.size() >= makeups_of_random_run && !has_main));
    }
    // Beside a hash, a short run of hex digits is all digits only by chance.
    const bool has_random =
        std::ranges::count(is_random, true) > 0 &&
        count_in(sample, [](auto value) { return has_any(value, is_past_hex); }) * 2 <
            sample.size();
    return split(kind, [&](std::string_view value) {
      Key key = 0;
      for (const bool skip : is_random) {
        const std::string_view run = take_run(value);
        if (!skip && !(has_random && is_all(run, is_hex))) key = mix(key, makeup_of(run));
      }
      return key;
    });
  }

  static bool is_free_text(Kinds& kinds) {
    if (kinds.size() <= max_outlines) return false;
    std::ranges::stable_sort(kinds, std::greater(), &Members::size);
    std::size_t main = 0;
    std::size_t total = 0;
    for (std::size_t i = 0; i < kinds.size(); ++i) {
      total += kinds[i].size();
      if (i < max_outlines / 2) main += kinds[i].size();
    }
    return main * 20 < total * 17;
  }

  /// What the values of the kind may have in common.
  [[nodiscard]] std::vector<Trait> traits_of(const Members& sample) const {
    // A count or an age has one width only by chance, unless it is padded with zeros.
    constexpr std::size_t narrowest_code = 4;
    const auto is_code = [&](const auto& run_of) {
      const auto is_wide = [&](auto value) {
        return run_of(value).size() >= narrowest_code || !has_any(run_of(value), is_digit);
      };
      const auto is_padded = [&](auto v) { return run_of(v).size() > 1 && run_of(v)[0] == '0'; };
      return count_in(sample, is_wide) * 2 > sample.size() || count_in(sample, is_padded) > 0;
    };
    const auto width_of = [](std::string_view run) {
      return std::ranges::count_if(run, [](char c) { return (c & 0xC0) != 0x80; });
    };
    const auto holding = [](std::string_view mark) {
      return [mark](std::string_view value) { return has(value, mark); };
    };
    const auto decimals_of = [](std::string_view value) {
      return has(value, ".") ? run_at(value.substr(value.find('.')), 0).size() : 0;
    };
    std::vector<Trait> traits;
    const std::string_view first = lines_[sample[0]];
    switch (outline_of(first).type) {
      case Outline::Type::number:
        traits = {{"unusual sign", holding("-")},
                  {"unusual sign", holding("+")},
                  {"unusual comma", holding(",")},
                  {"unusual decimals", holding(".")},
                  {"unusual decimals", decimals_of}};
        if (const auto whole = [](auto value) { return run_at(value, 0); };
            is_all(first, is_digit) && is_code(whole)) {
          traits.push_back({"unusual length", [whole](auto value) { return whole(value).size(); }});
        }
        break;
      case Outline::Type::words:
        traits = {{"unusual case", case_of},
                  {"unusual length", width_of},
                  {"doubled space", holding("  ")}};
        break;
      case Outline::Type::runs:
        for (std::size_t i = 0; i < max_runs && !run_at(first, i).empty(); ++i) {
          const auto run = [i](std::string_view value) { return run_at(value, i); };
          if (is_code(run))
            traits.push_back({"unusual length", [=](auto value) { return width_of(run(value)); }});
        }
        // A value may lack a kind of letter by chance, as `#123456` does, but not have one.
        for (bool (*const is_kind)(char) : {is_lower, is_upper, is_past_hex}) {
          const auto has_kind = [is_kind](auto value) { return has_any(value, is_kind); };
          if (count_in(sample, has_kind) * 2 < sample.size())
            traits.push_back({"unusual letter", has_kind});
        }
        break;
      default:
        break;
    }
    return traits;
  }

  static bool are_few(std::size_t lapses, std::size_t total) {
    return lapses <=
           std::max(std::min(lapses_among_few, total / fewest_for_habit), total / values_per_lapse);
  }

  /// If nearly all the values are a few words, each common, the trait of being another.
  [[nodiscard]] std::optional<Trait> closed_set_of(const Members& sample) const {
    constexpr std::size_t fewest_copies = 3;
    constexpr std::size_t values_per_rare_word = 200;
    const Kinds copies = split(sample, stable_hash);
    std::vector<std::string_view> words;
    std::size_t others = sample.size();
    for (const Members& word : copies) {
      if (word.size() < std::max(fewest_copies, sample.size() / values_per_rare_word)) break;
      words.push_back(lines_[word[0]]);
      others -= word.size();
    }
    if (words.size() > max_set_size || !are_few(others, sample.size())) return std::nullopt;
    return Trait{"not one of the usual values", [words](std::string_view value) {
                   return std::ranges::find(words, value) != words.end() ? 0 : stable_hash(value);
                 }};
  }

  /// The values that break a habit of the kind make groups of their own.
  void add_by_habits(Members kind, std::vector<Group>& groups) const {
    std::vector<std::pair<Trait, Key>> habits;
    if (kind.size() >= fewest_for_habit) {
      const Members sample = evenly_spaced(kind, judged_values);
      const bool are_words = outline_of(lines_[kind[0]]).type == Outline::Type::words;
      const std::optional<Trait> set = are_words ? closed_set_of(sample) : std::nullopt;
      for (Trait& trait : set ? std::vector{*set} : traits_of(sample)) {
        const Members most = split(sample, trait.of)[0];
        const Key usual = trait.of(lines_[most[0]]);
        if (are_few(sample.size() - most.size(), sample.size()))
          habits.emplace_back(std::move(trait), usual);
      }
    }
    if (habits.empty()) return groups.push_back({std::move(kind)});
    const auto lapses_of = [&](std::string_view value) {
      Key key = 0;
      for (const auto& [trait, usual] : habits) key = mix(key, trait.of(value) - usual);
      return key;
    };
    for (Members& part : split(kind, lapses_of)) {
      const auto broken = std::ranges::find_if(habits, [&](const auto& habit) {
        return habit.first.of(lines_[part[0]]) != habit.second;
      });
      groups.push_back(
          {.members = std::move(part), .lapse = broken != habits.end() ? broken->first.lapse : ""});
    }
  }

  Lines lines_;
  /// By line. `max_forms` for one that is not kept.
  std::vector<std::uint16_t> forms_;
  std::stop_token stop_;
};

}  // namespace

std::vector<Group> group_by_shape(Lines lines, const Members& values, const std::stop_token& stop) {
  return Sorter(lines, stop).sort(values);
}

}  // namespace inferex::grouping
