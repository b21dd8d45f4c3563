#include "engine/rewrite/stretches.h"

#include <algorithm>
#include <array>
#include <string>

#include "engine/rewrite/characters.h"
#include "engine/rewrite/traits.h"
#include "engine/text/cancellation.h"

namespace inferex::rewriting {
namespace {

using Case = Substitution::Case;

/// These only pick the alignments to try. Their sum is one of the features.
namespace costs {
constexpr float copy = 0.5F;
constexpr float copy_backwards = 0.5F;
/// A separator is more often typed again than moved along with a value.
constexpr float copy_separator = 0.45F;
constexpr float copy_twice = 1.5F;
constexpr float change_case = 1.6F;
constexpr float new_word = 2.6F;
constexpr float new_letter = 0.15F;
constexpr float new_digit = 0.8F;
constexpr float padding_zero = 1.0F;
constexpr float new_mark = 0.2F;

// Where a copy starts or ends other than between tokens. Two words share letters by accident.
constexpr float cut_at_hump = 0.4F;
constexpr float cut_in_spaces = 0.3F;
constexpr float cut_in_token = 0.6F;
constexpr float join_numbers = 0.6F;
constexpr float join_words = 1.4F;
constexpr float copy_end_of_word = 1.6F;
constexpr float cut_in_both = 3.0F;
}  // namespace costs

/// Copies can explain nearly anything cheaply, so plainer alignments have room of their own.
enum Manner : std::uint8_t { only_types, copies_in_order, moves };
/// Partial alignments that are kept for each place in the result, by their manner.
constexpr std::array<std::size_t, 3> beam_widths = {4, 8, 10};
/// Places in the old line, nearest first, from which a copy may start.
constexpr std::size_t most_sources = 12;
/// A copy may stop so many tokens short of all that it could take.
constexpr std::size_t most_backoffs = 4;

float separators_at_ends(std::string_view text) {
  constexpr std::string_view separators = " \t,;|";
  return static_cast<float>(text.find_first_not_of(separators) + text.size() - 1 -
                            text.find_last_not_of(separators));
}

class Aligner {
 public:
  Aligner(const LinePair& pair, std::span<const LinePair> all, bool case_changes)
      : old_(pair.before), new_(pair.after), all_(all), core_(pair), beams_(new_.size() + 1) {
    versions_[0] = old_;
    for (const Case letter_case : {Case::upper, Case::lower}) {
      std::string& version = versions_.at(static_cast<std::size_t>(letter_case));
      if (case_changes) append_in_case(version, old_, letter_case);
      if (version.size() != old_.size()) version.clear();
    }
  }

  std::vector<std::vector<Stretch>> run() {
    for (const std::size_t size : sizes_to_try(0, 0, common_prefix(old_, new_), true))
      add(beams_[size], {{0, size, 0, Case::kept, 0}, no_step, size});
    const std::size_t shared_end = common_suffix(old_, new_);
    for (std::size_t at = 0; at <= new_.size(); at = next_character(new_, at)) {
      CancellationScope::poll();
      if (beams_[at].empty()) continue;
      const std::vector<Stretch> copies = copies_at(at, beams_[at].front().reached);
      for (const Step& step : beams_[at]) {
        steps_.push_back(step);
        if (new_.size() - at <= shared_end) finish(at);
        for (const Stretch& copy : copies) add_copy(copy);
        if (at < new_.size()) add_constant(at);
      }
    }
    std::vector<std::vector<Stretch>> all;
    all.reserve(finished_.size());
    for (const Step& last : finished_) all.push_back(path_to(last));
    return all;
  }

 private:
  static constexpr std::size_t no_step = std::string_view::npos;

  struct Step {
    Stretch stretch;
    std::size_t previous = no_step;
    /// The end of the last copy, in the old line.
    std::size_t reached = 0;
    Manner manner = only_types;
    /// The bytes of constant text since then.
    std::size_t typed = 0;
    bool was_recased = false;
  };

  static void add(std::vector<Step>& beam, const Step& step) {
    if (static_cast<std::size_t>(std::ranges::count(beam, step.manner, &Step::manner)) ==
        beam_widths.at(step.manner)) {
      const auto dearest =
          std::ranges::find(beam.rbegin(), beam.rend(), step.manner, &Step::manner);
      if (dearest->stretch.cost <= step.stretch.cost) return;
      beam.erase(dearest.base() - 1);
    }
    beam.insert(std::ranges::upper_bound(beam, step.stretch.cost, {},
                                         [](const Step& kept) { return kept.stretch.cost; }),
                step);
  }

  /// Whether the two characters differ, but only in case.
  [[nodiscard]] bool is_recased(std::size_t from, std::size_t at) const {
    const std::string_view now = character_at(new_, at);
    return now != character_at(old_, from) &&
           std::ranges::any_of(versions_, [&](const std::string& version) {
             return !version.empty() && character_at(version, from) == now;
           });
  }

  /// What it costs for a copy to start or end at these places in the two lines.
  [[nodiscard]] float cut_cost(std::size_t from, std::size_t at, bool is_start) const {
    // `john` to `John` is cut wherever the case changes.
    if (from > 0 && at > 0 &&
        is_recased(previous_character(old_, from), previous_character(new_, at)))
      return 0;
    const Cut in_old = cut_at(old_, from);
    const Cut in_new = cut_at(new_, at);
    if (in_old != Cut::inside) {
      if (in_new == Cut::inside)
        return is_letter(sort_at(new_, at)) ? costs::join_words : costs::join_numbers;
      return in_old == Cut::hump || in_new == Cut::hump ? costs::cut_at_hump : 0;
    }
    const Sort sort = sort_at(old_, from);
    if (sort == Sort::space) return costs::cut_in_spaces;
    if (in_new == Cut::inside) return costs::cut_in_both;
    return is_letter(sort) && is_start ? costs::copy_end_of_word : costs::cut_in_token;
  }

  /// The longest copy, shorter ones that end with a token, and an initial.
  [[nodiscard]] std::vector<std::size_t> sizes_to_try(std::size_t from, std::size_t at,
                                                      std::size_t most, bool is_prefix) const {
    std::vector<std::size_t> sizes{most};
    for (std::size_t size = most; size > 0 && sizes.size() <= most_backoffs;) {
      size = previous_character(old_, from + size) - from;
      if (cut_at(old_, from + size) != Cut::inside || cut_at(new_, at + size) != Cut::inside)
        sizes.push_back(size);
    }
    const std::size_t least = is_prefix ? 0 : character_at(old_, from).size();
    if (std::ranges::find(sizes, least) == sizes.end()) sizes.push_back(least);
    return sizes;
  }

  [[nodiscard]] std::vector<Stretch> copies_at(std::size_t at, std::size_t near) const {
    std::vector<Stretch> sources;
    for (std::size_t i = 0; i < versions_.size() && at < new_.size(); ++i) {
      const std::string& version = versions_[i];
      for (auto from = version.find(new_[at]); from != std::string::npos;
           from = version.find(new_[at], from + 1)) {
        const bool changes = is_recased(from, at) ||
                             (cut_at(old_, from) != Cut::inside &&
                              is_recased(next_character(old_, from), next_character(new_, at)));
        // `JOHN` to `John` changes case from inside the word.
        const bool is_sensible = i > 0 ? changes && (cut_at(old_, from) != Cut::inside ||
                                                     cut_at(old_, from - 1) != Cut::inside)
                                       : cut_cost(from, at, true) < costs::cut_in_both;
        if (is_sensible) sources.push_back({at, 0, from, static_cast<Case>(i)});
      }
    }
    if (sources.size() > most_sources) {
      std::ranges::stable_sort(sources, {}, [near](const Stretch& source) {
        return std::max(source.from, near) - std::min(source.from, near);
      });
      sources.resize(most_sources);
    }
    std::vector<Stretch> copies;
    for (const Stretch& source : sources) add_sizes(source, copies);
    return copies;
  }

  void add_sizes(Stretch copy, std::vector<Stretch>& copies) const {
    const std::string_view version = versions_.at(static_cast<std::size_t>(copy.letter_case));
    const std::size_t most = common_prefix(version.substr(copy.from), new_.substr(copy.at));
    if (most == 0) return;
    for (const std::size_t size : sizes_to_try(copy.from, copy.at, most, false)) {
      if (!has_alphanumeric(new_.substr(copy.at, size))) continue;
      copy.size = size;
      const float start = cut_cost(copy.from, copy.at, true);
      const float end = cut_cost(copy.to(), copy.at + size, false);
      const bool is_initial = size == character_at(old_, copy.from).size();
      copy.cost = costs::copy + (copy.letter_case == Case::kept
                                     ? start + end
                                     : costs::change_case + (is_initial ? 0 : end));
      copy.cost += costs::copy_separator * separators_at_ends(new_.substr(copy.at, size));
      copies.push_back(copy);
    }
  }

  /// What the copy costs, beyond itself, after the newest step.
  [[nodiscard]] float order_cost(const Stretch& copy) const {
    float cost = copy.from < steps_.back().reached ? costs::copy_backwards : 0;
    for (auto i = steps_.size() - 1; i != no_step; i = steps_[i].previous) {
      const Stretch& earlier = steps_[i].stretch;
      if (earlier.is_copy() &&
          std::max(earlier.from, copy.from) < std::min(earlier.to(), copy.to()))
        return cost + costs::copy_twice;
    }
    return cost;
  }

  /// The newest step's cost. The first copy pays for its end only if no change of case follows.
  [[nodiscard]] float cost_before(const Stretch& next) const {
    const Step& step = steps_.back();
    const bool ends_prefix =
        step.previous == no_step && (next.letter_case == Case::kept || next.from != step.reached);
    return step.stretch.cost + (ends_prefix ? cut_cost(step.reached, step.reached, false) : 0);
  }

  [[nodiscard]] bool continues(const Stretch& copy) const {
    const Step& step = steps_.back();
    const Stretch& last = step.stretch;
    if (last.is_copy()) return last.to() == copy.from && last.letter_case == copy.letter_case;
    // Nor is text typed again where it stands.
    return copy.letter_case == Case::kept && step.reached + step.typed == copy.from &&
           !step.was_recased &&
           old_.substr(step.reached, step.typed) == new_.substr(copy.at - step.typed, step.typed);
  }

  /// Whether it takes from elsewhere a token that the lines share at one end, as `10.0.0.1` to
  /// `10.0.0.x` might swap the zeros.
  [[nodiscard]] bool fetches_what_is_there(const Stretch& copy) const {
    return (copy.at + copy.size <= core_.begin && copy.from != copy.at) ||
           (new_.size() - copy.at <= old_.size() - core_.end &&
            old_.size() - copy.from != new_.size() - copy.at);
  }

  void add_copy(Stretch copy) {
    const bool is_suffix = copy.to() == old_.size() && copy.at + copy.size == new_.size() &&
                           copy.letter_case == Case::kept;
    const float for_order = order_cost(copy);
    if (continues(copy) || (is_suffix && for_order == 0)) return;
    if (fetches_what_is_there(copy)) return;
    copy.cost += cost_before(copy) + for_order;
    const Manner manner = std::max(steps_.back().manner, for_order > 0 ? moves : copies_in_order);
    add(beams_[copy.at + copy.size],
        {copy, steps_.size() - 1, copy.to(), manner, 0, copy.letter_case != Case::kept});
  }

  /// Whether the new line has the same lone mark. At an end of the edit, that is context.
  [[nodiscard]] bool is_same_mark(std::size_t from, std::size_t at) const {
    return from < old_.size() && old_[from] == new_[at] && is_ascii(old_[from]) &&
           !is_word(sort_at(old_, from)) && cut_at(old_, from) == Cut::clean &&
           (cut_at(old_, from + 1) == Cut::clean || from == 0);
  }

  void add_constant(std::size_t at) {
    const Step& step = steps_.back();
    if (step.previous == no_step && is_same_mark(at, at)) return;
    const Sort sort = sort_at(new_, at);
    const bool follows_padding =
        at > 0 && new_[at - 1] == '0' && !is_word(sort_before(new_, at - 1));
    const bool goes_on =
        !step.stretch.is_copy() && is_word(sort_before(new_, at)) && !follows_padding;
    const bool pads = new_[at] == '0' && sort_at(new_, at + 1) == Sort::digit;
    Stretch constant{at, character_at(new_, at).size()};
    const std::string_view typed = slice(new_, at - step.typed, at + constant.size);
    for (const LinePair& other : all_) {
      if (other.is_edit() && other.after.data() != new_.data() && !holds(other.after, typed))
        return;
    }
    constant.cost =
        cost_before(constant) + (!is_alphanumeric(sort) ? costs::new_mark
                                 : !goes_on ? (pads ? costs::padding_zero : costs::new_word)
                                 : sort == Sort::digit ? costs::new_digit
                                                       : costs::new_letter);
    add(beams_[at + constant.size],
        {constant, steps_.size() - 1, step.reached, step.manner, typed.size(), step.was_recased});
  }

  void finish(std::size_t at) {
    Stretch suffix{at, new_.size() - at, old_.size() - (new_.size() - at)};
    const Stretch& last = steps_.back().stretch;
    if (suffix.size > 0 && (continues(suffix) || order_cost(suffix) > 0)) return;
    if (!last.is_copy() && suffix.from > steps_.back().reached &&
        is_same_mark(suffix.from - 1, at - 1))
      return;
    const bool follows_recased = last.letter_case != Case::kept && last.to() == suffix.from;
    suffix.cost = cost_before(suffix) + (follows_recased ? 0 : cut_cost(suffix.from, at, true));
    add(finished_, {suffix, steps_.size() - 1, old_.size(), steps_.back().manner});
  }

  [[nodiscard]] std::vector<Stretch> path_to(const Step& last) const {
    std::vector<Stretch> path{last.stretch};
    for (std::size_t i = last.previous; i != no_step; i = steps_[i].previous) {
      const Stretch& stretch = steps_[i].stretch;
      if (!stretch.is_copy() && !path.back().is_copy()) {
        path.back().at = stretch.at;
        path.back().size += stretch.size;
      } else {
        path.push_back(stretch);
      }
    }
    std::ranges::reverse(path);
    return path;
  }

  std::string_view old_;
  std::string_view new_;
  std::span<const LinePair> all_;
  Core core_;
  /// The old line in each Case; empty where that is not to be tried.
  std::array<std::string, 3> versions_;
  std::vector<std::vector<Step>> beams_;
  std::vector<Step> steps_;
  std::vector<Step> finished_;
};

}  // namespace

std::vector<std::vector<Stretch>> stretches_of(const LinePair& pair, std::span<const LinePair> all,
                                               bool case_changes) {
  return Aligner(pair, all, case_changes).run();
}

}  // namespace inferex::rewriting
