#include "engine/repair/search.h"

#include <algorithm>
#include <array>
#include <deque>
#include <memory>
#include <queue>
#include <unordered_map>
#include <utility>

#include "engine/repair/judge.h"
#include "engine/repair/landmarks.h"
#include "engine/text/unicode.h"
#include "engine/text/utf8.h"

namespace inferex::repair {
namespace {

constexpr float price_of_lost_line = 3;
/// A repair that lets in such text has most likely made optional the part that held it together.
constexpr auto unrelated_lines = std::to_array<std::u32string_view>(
    {U"", U" ", U"-", U".", U"x", U"no such thing", U"?!", U"q7 z;k"});
constexpr float price_of_unrelated_line = 1;
/// For each mark that the draft needs and every example has, if the repair does without it.
constexpr float price_of_lost_landmark = 3;
/// Of one character, under a regex that fits it well.
constexpr float usual_surprise = 2.3F;
constexpr float price_of_exclusion = 3.8F;
constexpr float price_of_listed_line = 2.7F;
/// What a line costs that the alignment cannot fault, and what one costs that must not match.
constexpr float price_of_unexplained = 6;
constexpr float price_of_match = 4;
/// One move often mends several lines, so all but the worst count only in part.
constexpr float share_of_other_lines = 0.25F;
/// Repairs that cost this much more than the best are not looked for.
constexpr float margin_of_alternatives = 4;
/// Each move that was made brings a state's turn forward by this, so that the search goes deep
/// before wide. If half the budget brings no repair, it does so far more. To weigh the estimate
/// instead would favour one crude move over several small ones.
constexpr float bonus_of_depth = 1;
constexpr float hasty_bonus_of_depth = 4;
/// Of a state's moves, those that promise this much less than the best are not tried.
constexpr float margin_of_moves = 8;

constexpr std::size_t most_lines_followed = 3;
/// In the budget's steps: reading one character of a regex, making one move, compiling for a judge.
constexpr std::size_t steps_to_read = 150;
constexpr std::size_t steps_to_move = 450;
constexpr std::size_t steps_to_compile = 20'000;
/// Past so many of the engine's own steps, the alignment's word is taken for it.
constexpr std::uint32_t steps_to_judge = 5'000;

/// In ERE every group captures, so a new one may open only after all the others.
bool keeps_numbers(const source::Source& draft, const Edited& before, const Move& move) {
  if (draft.dialect != Dialect::ere) return true;
  return std::ranges::all_of(move.splices, [&](const Splice& splice) {
    const std::u32string_view old = std::u32string_view(before.text).substr(splice.span.start);
    const bool adds_group = std::ranges::count(splice.text, '(') >
                            std::ranges::count(old.substr(0, splice.span.size()), '(');
    return !adds_group || draft.group_names.empty() || old.find('(') == std::u32string_view::npos;
  });
}

/// Where an engine reads UTF-16, a class or a count sees only half of a character such as an emoji.
std::size_t split_characters(const source::Source& source) {
  const bool reads_units = source.dialect == Dialect::dotnet ||
                           (source.dialect == Dialect::javascript && !source.flags.unicode);
  std::size_t count = 0;
  if (!reads_units || std::ranges::none_of(source.text, is_astral)) return count;
  source::walk(source.root, [&](const Node& node) {
    if (node.kind != source::Kind::bracket && node.kind != source::Kind::range &&
        node.kind != source::Kind::repeat)
      return;
    count += std::ranges::count_if(node.children, is_astral, &Node::character);
  });
  return count;
}

float combined(std::span<const float> costs) {
  float sum = 0;
  for (const float cost : costs) sum += cost;
  const float worst = costs.empty() ? 0 : std::ranges::max(costs);
  return worst + (share_of_other_lines * (sum - worst));
}

/// A regex that has been read and laid against the lines.
struct Examined {
  explicit Examined(source::Source source) : outline(std::move(source)) {}

  Outline outline;
  std::vector<Alignment> matched;
  std::vector<Alignment> missed;
  std::vector<Alignment> wrongly_matched;
  float estimate = 0;
  float losses = 0;
};

struct State {
  Edited edited;
  /// For a narrowing, how many examples its parent matched.
  std::size_t must_match = 0;
  float estimate = 0;
  std::unique_ptr<Examined> examined;
};

class Search {
 public:
  Search(const source::Source& draft, const Lines& lines, Fit fit, Budget& budget)
      : draft_(draft),
        lines_(lines),
        fit_(fit),
        budget_(budget),
        landmarks_(landmarks_of(draft.root)) {
    for (const std::u32string& example : lines.examples)
      landmarks_ = landmarks_ & CharSet::of(example);
  }

  void run(std::size_t wanted, std::vector<Edited>& found) {
    push({{draft_.text}});
    float best = unreachable;
    const std::size_t half = budget_.left() / 2;
    // Alternatives are worth less than a first repair, so they get only so many steps.
    std::size_t reserve = 0;
    while (!queue_.empty() && budget_.left() > reserve) {
      if (found.empty() && budget_.left() < half && bonus_ != hasty_bonus_of_depth) hurry();
      const std::size_t index = queue_.top().second;
      queue_.pop();
      State& state = states_[index];
      // Repairs are not found in order of price, so a full list may still be bettered.
      const float dearest = found.size() < wanted ? unreachable : found.back().price;
      if (state.edited.price + state.estimate >= std::min(dearest, best + margin_of_alternatives) ||
          prices_[state.edited.text] < state.edited.price)
        continue;
      if (!state.examined) {
        state.examined = examine(state);
        if (!state.examined) continue;
        state.estimate = state.examined->estimate;
        enqueue(index);
      } else if (const auto examined = std::move(state.examined); examined->estimate > 0) {
        expand(state.edited, *examined);
      } else {
        if (found.empty()) reserve = budget_.left() - std::min(budget_.left(), half);
        Edited repair = state.edited;
        repair.price += examined->losses;
        best = std::min(best, repair.price + price_of_looseness(*examined));
        found.insert(std::ranges::upper_bound(found, repair.price, {}, &Edited::price), repair);
        if (found.size() > wanted) found.pop_back();
      }
    }
  }

 private:
  void enqueue(std::size_t index) {
    const State& state = states_[index];
    const float losses = state.examined ? state.examined->losses : 0;
    queue_.emplace(state.edited.price + losses + state.estimate -
                       (bonus_ * static_cast<float>(state.edited.moves.size())),
                   index);
  }

  void hurry() {
    bonus_ = hasty_bonus_of_depth;
    for (auto old = std::exchange(queue_, {}); !old.empty(); old.pop()) enqueue(old.top().second);
  }

  void push(State state) {
    const auto [known, is_new] = prices_.try_emplace(state.edited.text, state.edited.price);
    if (!is_new && known->second <= state.edited.price) return;
    known->second = state.edited.price;
    states_.push_back(std::move(state));
    enqueue(states_.size() - 1);
  }

  std::unique_ptr<Examined> examine(const State& state) {
    budget_.spend(steps_to_read * state.edited.text.size());
    auto source = read_like(draft_, state.edited.text);
    if (!source) return nullptr;
    auto examined = std::make_unique<Examined>(std::move(*source));
    const Outline& outline = examined->outline;
    std::optional<Judge> judge;
    if (!outline.is_exact) {
      budget_.spend(steps_to_compile);
      judge.emplace(outline.source, fit_).limit_steps(steps_to_judge);
    }
    const auto matches = [&](const Alignment& line) {
      return judge ? judge->matches(encode_utf8(line.line())).value_or(line.cost() == 0)
                   : line.cost() == 0;
    };
    std::vector<float> faults;
    for (const std::u32string& example : lines_.examples) {
      Alignment line(outline, example, fit_, Measure::match, budget_);
      if (matches(line)) {
        examined->matched.push_back(std::move(line));
        continue;
      }
      if (lines_.examples.size() - faults.size() <= state.must_match) return nullptr;
      const float cost =
          examined->missed.emplace_back(outline, example, fit_, Measure::faults, budget_).cost();
      faults.push_back(cost > 0 ? cost : price_of_unexplained);
    }
    std::vector<float> wrongs;
    for (const std::u32string& negative : lines_.negatives) {
      Alignment line(outline, negative, fit_, Measure::match, budget_);
      if (!matches(line)) continue;
      examined->wrongly_matched.push_back(std::move(line));
      wrongs.push_back(price_of_match);
    }
    for (const std::u32string& kept : lines_.kept) {
      Alignment line(outline, kept, fit_, Measure::match, budget_);
      if (matches(line)) {
        examined->matched.push_back(std::move(line));
      } else {
        examined->losses += price_of_lost_line;
      }
    }
    examined->losses += price_of_lost_landmark *
                        static_cast<float>((landmarks_ - landmarks_of(outline.source.root)).size());
    examined->estimate = combined(faults) + combined(wrongs);
    if (state.edited.moves.empty()) {
      std::erase_if(unrelated_, [&](std::u32string_view line) { return takes(outline, line); });
    } else if (examined->estimate == 0) {
      for (const std::u32string_view line : unrelated_)
        examined->losses += takes(outline, line) ? price_of_unrelated_line : 0;
    }
    return examined;
  }

  /// Ranking will charge a repair that lets a `.*` swallow the first line, so dearer ones are still
  /// worth finding.
  float price_of_looseness(const Examined& examined) {
    if (lines_.examples.empty()) return 0;
    const std::u32string_view line = lines_.examples[0];
    const float surprise =
        Alignment(examined.outline, line, fit_, Measure::surprise, budget_).cost();
    const float excess = surprise - (usual_surprise * static_cast<float>(line.size()));
    return surprise < unreachable ? weight_of_surprise * std::max(0.0F, excess) : 0;
  }

  bool takes(const Outline& outline, std::u32string_view line) {
    return Alignment(outline, line, fit_, Measure::match, budget_).cost() == 0;
  }

  /// The examples come first, since what they need tells where a rule may go.
  void expand(const Edited& edited, Examined& examined) {
    Moves moves(examined.outline);
    const std::size_t followed = std::min(examined.missed.size(), most_lines_followed);
    for (std::size_t i = 0; i < followed; ++i) {
      const std::size_t known = moves.list.size();
      add_widenings(moves, examined.missed[i]);
      std::vector<float> others;
      others.reserve(examined.missed.size());
      for (const Alignment& line : examined.missed) others.push_back(line.cost());
      // A move mends in other lines at most what it mends in this one.
      for (Move& move : std::span(moves.list).subspan(known)) {
        std::vector<float> left = others;
        for (float& cost : left) cost = std::max(0.0F, cost - (others[i] - move.rest));
        move.rest = std::max(move.rest, combined(left));
      }
    }
    if (followed == 0) {
      add_narrowings(moves, examined.wrongly_matched, examined.matched);
      std::vector<std::u32string_view> lines;
      lines.reserve(examined.wrongly_matched.size());
      for (const Alignment& line : examined.wrongly_matched) lines.push_back(line.line());
      add_exclusion(moves, lines,
                    price_of_exclusion + (price_of_listed_line * static_cast<float>(lines.size())));
    }
    moves.add_for_copied_groups();
    const float wrongs = followed > 0 && !examined.wrongly_matched.empty() ? price_of_match : 0;
    float best = unreachable;
    for (const Move& move : moves.list) best = std::min(best, move.price + move.rest);
    for (const Move& move : moves.list) {
      if (move.price + move.rest > best + margin_of_moves) continue;
      budget_.spend(steps_to_move + edited.text.size());
      if (!keeps_numbers(draft_, edited, move)) continue;
      push({after(edited, move), move.narrows ? lines_.examples.size() : 0, move.rest + wrongs});
    }
  }

  const source::Source& draft_;
  const Lines& lines_;
  Fit fit_;
  Budget& budget_;
  CharSet landmarks_;
  float bonus_ = bonus_of_depth;
  /// Those that the draft refuses.
  std::vector<std::u32string_view> unrelated_{unrelated_lines.begin(), unrelated_lines.end()};
  std::deque<State> states_;
  /// The least price at which each text was reached.
  std::unordered_map<std::u32string, float> prices_;
  using Ranked = std::pair<float, std::size_t>;
  std::priority_queue<Ranked, std::vector<Ranked>, std::greater<>> queue_;
};

}  // namespace

std::optional<source::Source> read_like(const source::Source& draft, std::u32string text) {
  try {
    source::Source read = source::read(std::move(text), draft.dialect, draft.flags);
    const bool keeps_groups = draft.dialect == Dialect::ere
                                  ? read.group_names.size() >= draft.group_names.size()
                                  : read.group_names == draft.group_names;
    if (keeps_groups && read.foreign.size() <= draft.foreign.size() &&
        split_characters(read) <= split_characters(draft))
      return read;
  } catch (const InputError&) {
    return std::nullopt;
  } catch (const LimitError&) {
    return std::nullopt;
  }
  return std::nullopt;
}

std::vector<Edited> search(const source::Source& draft, const Lines& lines, Fit fit,
                           std::size_t wanted, Budget& budget) {
  std::vector<Edited> found;
  try {
    Search(draft, lines, fit, budget).run(wanted, found);
  } catch (const Budget::Spent&) {
    return found;
  }
  return found;
}

}  // namespace inferex::repair
