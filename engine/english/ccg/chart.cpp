#include "engine/english/ccg/chart.h"

#include <algorithm>
#include <limits>

#include "engine/english/meaning/term.h"
#include "engine/text/errors.h"

namespace inferex::english {
namespace {

constexpr float impossible = -std::numeric_limits<float>::infinity();

// The part of a cell that has one category.
template <typename Padded>
std::span<const Padded> of_category(const std::vector<Padded>& cell, Category category) {
  const auto is_wanted = [&](const Padded& item) { return item.derivation->category == category; };
  const auto first = std::find_if(cell.begin(), cell.end(), is_wanted);
  return {first, std::find_if_not(first, cell.end(), is_wanted)};
}

constexpr auto in_cell_order = [](const auto& a, const auto& b) {
  const Category first = a.derivation->category;
  const Category second = b.derivation->category;
  return first != second ? first < second : a.score > b.score;
};

// Adds the item unless its category has a full beam, or has its term with a score as good.
template <typename Padded>
bool admit(std::vector<Padded>& cell, const Padded& item, std::size_t beam) {
  std::size_t rivals = 0;
  for (const Padded& other : cell) {
    if (other.derivation->category != item.derivation->category) continue;
    if (other.derivation->term == item.derivation->term || ++rivals == beam) return false;
  }
  cell.push_back(item);
  return true;
}

}  // namespace

Chart::Chart(const Sentence& sentence, const Model& model, ParseOptions options)
    : sentence_(sentence),
      model_(model),
      options_(std::move(options)),
      features_(sentence, model.lexicon, terms_),
      lookup_(look_up(sentence, model.lexicon)) {
  const auto length = static_cast<std::uint32_t>(sentence.tokens.size());
  const std::size_t spans = std::size_t{length} * options_.widest;
  lexical_.resize(spans);
  bounds_.resize(spans, impossible);
  cells_.resize(spans);
  padded_.resize(spans);
  score_words();
  for (const Entry* entry : model.lexicon.silent_entries()) {
    silent_terms_.push_back(read_term(entry->meaning->term, terms_));
  }
  discourses_.push_back({{&derivations_.emplace_back(), 0}});
  for (std::uint32_t end = 1; end <= length; ++end) {
    throw_if_cancelled(options_.stop);
    for (std::uint32_t width = 1; width <= std::min(end, options_.widest); ++width) {
      fill_cell(end - width, end);
      pad(end - width, end);
    }
    extend_discourse(end);
  }
  close_discourse();
}

std::vector<TermId> Chart::phrases(Category category, float slack, std::size_t meanings) const {
  std::vector<TermId> found;
  const auto length = static_cast<std::uint32_t>(sentence_.tokens.size());
  for (std::uint32_t begin = 0, reached = 0; begin < length; ++begin) {
    for (std::uint32_t end = std::min(length, begin + options_.widest);
         end > std::max(begin, reached); --end) {
      const auto all = of_category(cells_[index_of(begin, end)], category);
      for (const Padded& item : all.first(std::min(all.size(), meanings))) {
        if (item.score < bounds_[index_of(begin, end)] - slack) break;
        if (std::ranges::count(found, item.derivation->term) == 0)
          found.push_back(item.derivation->term);
        reached = end;
      }
    }
  }
  return found;
}

// Wrong labels would teach that "not" and "optional" can be left out, so learning has a limit.
float Chart::score_of_skip(std::uint32_t token, Gap gap) const {
  const float prior = skip_prior(token);
  return std::min(prior + score_of(features_.of_skip(token, gap)), prior / 2);
}

void Chart::score_words() {
  for (std::uint32_t token = 0; token < sentence_.tokens.size(); ++token) {
    skip_scores_.push_back(score_of_skip(token, Gap::within_phrase));
    bounds_[index_of(token, token + 1)] =
        std::max(skip_scores_.back(), score_of_skip(token, Gap::between_statements));
  }
  for (const Match& match : lookup_.matches) {
    if (match.end - match.begin > options_.widest) continue;
    Derivation step{.step = Step::lexical,
                    .category = match.entry->meaning->category,
                    .begin = match.begin,
                    .end = match.end,
                    .match = &match,
                    .head = match.entry,
                    .noun = match.entry};
    step.score = match.entry->prior + score_of(features_.of_step(step));
    if (!match.name.empty())
      step.score += prior_per_joint * static_cast<float>(match.end - match.begin - 1);
    const std::size_t span = index_of(match.begin, match.end);
    bounds_[span] = std::max(bounds_[span], step.score);
    lexical_[span].push_back(step);
  }
}

void Chart::fill_cell(std::uint32_t begin, std::uint32_t end) {
  const std::size_t span = index_of(begin, end);
  for (std::uint32_t middle = begin + 1; middle < end; ++middle) {
    bounds_[span] =
        std::max(bounds_[span], bounds_[index_of(begin, middle)] + bounds_[index_of(middle, end)]);
  }
  floor_ = bounds_[span] - options_.margin;
  for (const Derivation& step : lexical_[span]) propose(step);
  const Derivation step{.step = Step::applied, .begin = begin, .end = end};
  for (std::uint32_t middle = begin + 1; middle < end; ++middle) {
    const Cell& left = cells_[index_of(begin, middle)];
    const Cell& right = padded_[index_of(middle, end)];
    if (left.empty() || right.empty()) continue;
    combine(left, right, false, step);
    combine(right, left, true, step);
  }
  settle(cells_[span]);
}

// The product of two ranks bounds from below how many pairs beat them, so most need no look.
void Chart::combine(const Cell& functions, const Cell& arguments, bool leftward, Derivation step) {
  Category category;
  std::span<const Padded> fitting;
  std::size_t rank = 0;
  for (const Padded& function : functions) {
    const Category its_category = function.derivation->category;
    if (its_category.is_atom() || its_category.looks_left() != leftward) continue;
    if (its_category != category) {
      category = its_category;
      fitting = of_category(arguments, category.argument());
      rank = 0;
    }
    step.category = category.result();
    step.function = function.derivation;
    step.head = step.function->head;
    for (const Padded& argument : fitting.first(std::min(fitting.size(), options_.beam / ++rank))) {
      if (function.score + argument.score < floor_) break;
      step.argument = argument.derivation;
      step.noun = step.argument->noun;
      step.score = function.score + argument.score + score_of(features_.of_step(step));
      propose(step);
    }
  }
}

void Chart::change_type(const Derivation& argument) {
  const auto rules = model_.lexicon.silent_entries();
  for (std::size_t i = 0; i < rules.size(); ++i) {
    const Category category = rules[i]->meaning->category;
    if (category.argument() != argument.category) continue;
    Derivation step{.step = Step::silent,
                    .category = category.result(),
                    .term = silent_terms_[i],
                    .begin = argument.begin,
                    .end = argument.end,
                    .argument = &argument,
                    .head = rules[i],
                    .noun = argument.noun};
    step.score = argument.score + rules[i]->prior + score_of(features_.of_step(step));
    propose(step);
  }
}

void Chart::propose(Derivation step) {
  if (step.score < floor_) return;
  agenda_.emplace_back(step.score, proposals_.size());
  std::push_heap(agenda_.begin(), agenda_.end());
  proposals_.push_back(step);
}

// Terms are built only here, best first, for the proposals that still have room.
void Chart::settle(Cell& cell) {
  std::vector<Category> full;
  while (!agenda_.empty()) {
    std::pop_heap(agenda_.begin(), agenda_.end());
    const Derivation& proposal = proposals_[agenda_.back().second];
    agenda_.pop_back();
    if (std::find(full.begin(), full.end(), proposal.category) != full.end()) continue;
    Derivation& step = derivations_.emplace_back(proposal);
    step.term = term_of(step);
    const std::size_t beam = step.step == Step::statement ? options_.n_best : options_.beam;
    if (!admit(cell, Padded{&step, step.score}, beam)) {
      derivations_.pop_back();
      continue;
    }
    const auto kept = std::count_if(cell.begin(), cell.end(), [&](const Padded& item) {
      return item.derivation->category == step.category;
    });
    if (static_cast<std::size_t>(kept) == beam) full.push_back(step.category);
    if (step.category.is_atom()) change_type(step);
  }
  proposals_.clear();
  std::stable_sort(cell.begin(), cell.end(), in_cell_order);
}

void Chart::pad(std::uint32_t begin, std::uint32_t end) {
  const std::size_t span = index_of(begin, end);
  Cell all = cells_[span];
  if (begin + 1 < end) {
    for (Padded item : padded_[index_of(begin + 1, end)]) {
      item.score += skip_scores_[begin];
      if (item.score >= floor_) all.push_back(item);
    }
    std::stable_sort(all.begin(), all.end(), in_cell_order);
  }
  for (const Padded& item : all) admit(padded_[span], item, options_.beam);
}

void Chart::extend_discourse(std::uint32_t end) {
  Cell skipping = discourses_.back();
  const float skip = score_of_skip(end - 1, Gap::between_statements);
  for (Padded& discourse : skipping) discourse.score += skip;
  floor_ = options_.single_statement ? impossible : skipping.front().score - options_.margin;

  for (std::uint32_t begin = end - std::min(end, options_.widest); begin < end; ++begin) {
    std::size_t rank = 0;
    for (const Padded& statement : of_category(cells_[index_of(begin, end)], options_.root)) {
      std::size_t room = 2 * options_.n_best / ++rank;
      for (const Padded& discourse : discourses_[begin]) {
        if (options_.single_statement && discourse.derivation->step != Step::opening) continue;
        if (room-- == 0 || discourse.score + statement.score < floor_) break;
        Derivation step = *discourse.derivation;
        step.step = Step::statement;
        step.end = end;
        step.function = discourse.derivation;
        step.argument = statement.derivation;
        note_statement(step, terms_[step.argument->term].op);
        step.score = discourse.score + statement.score + score_of(features_.of_step(step));
        floor_ = std::max(floor_, step.score - options_.margin);
        propose(step);
      }
    }
  }
  Cell all;
  settle(all);
  all.insert(all.end(), skipping.begin(), skipping.end());
  std::stable_sort(all.begin(), all.end(), in_cell_order);
  Cell& best = discourses_.emplace_back();
  for (const Padded& discourse : all) {
    // With a single statement, every later parse grows from the opening.
    const bool is_needed = options_.single_statement && discourse.derivation->step == Step::opening;
    admit(best, discourse, is_needed ? all.size() : options_.n_best);
  }
}

void Chart::close_discourse() {
  for (const Padded& discourse : discourses_.back()) {
    Derivation& step = parses_.emplace_back(*discourse.derivation);
    step.step = Step::closing;
    step.end = static_cast<std::uint32_t>(sentence_.tokens.size());
    step.function = discourse.derivation;
    step.argument = nullptr;
    step.score = discourse.score + score_of(features_.of_step(step));
  }
  std::stable_sort(parses_.begin(), parses_.end(),
                   [](const Derivation& a, const Derivation& b) { return a.score > b.score; });
}

TermId Chart::term_of(const Derivation& step) {
  if (step.step == Step::lexical) return term_of(*step.match);
  const TermId argument = step.argument->term;
  if (step.step == Step::statement) return terms_.make(Op::then, step.function->term, argument);
  const TermId function = step.step == Step::silent ? step.term : step.function->term;
  return terms_.fill(function, step.category.arity(), argument);
}

TermId Chart::term_of(const Match& match) {
  std::vector<TermId> slots;
  if (!match.name.empty()) slots.push_back(terms_.text(match.name));
  for (std::uint32_t token = match.begin; token < match.end; ++token) {
    if ((match.slots >> (token - match.begin) & 1) == 0) continue;
    slots.push_back(terms_.text(sentence_.tokens[token].text));
  }
  const TermId term = terms_.with_slots(read_term(match.entry->meaning->term, terms_), slots);
  return match.entry->plural ? terms_.make(Op::some, term) : term;
}

}  // namespace inferex::english
