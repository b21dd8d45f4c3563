#include "engine/english/notes/parser.h"

#include <algorithm>

#include "engine/english/meaning/denote.h"
#include "engine/english/words/spelled.h"

namespace inferex::english {
namespace {

/// Terms kept for each phrase, and how much dearer than the best they may be.
constexpr std::ptrdiff_t terms_kept = 24;
constexpr float widest_gap = 4;
/// In elements tried, which is about 10 ms.
constexpr std::size_t most_elements = 400'000;
/// A word in capitals is rather text to be matched.
constexpr float capitals_cost = 0.6F;

void keep(std::vector<NoteParser::Phrase>& found, const NoteParser::Phrase& phrase) {
  using Phrase = NoteParser::Phrase;
  const auto rivals = std::ranges::equal_range(found, phrase.end, {}, &Phrase::end);
  const auto place = std::ranges::upper_bound(rivals, phrase.cost, {}, &Phrase::cost);
  const auto twin = std::ranges::find(rivals, phrase.term, &Phrase::term);
  if (twin < place || place - rivals.begin() == terms_kept ||
      (!rivals.empty() && phrase.cost > rivals.front().cost + widest_gap))
    return;
  if (twin == rivals.end() && std::ssize(rivals) < terms_kept)
    return void(found.insert(place, phrase));
  const auto dropped = std::min(twin, rivals.end() - 1);
  std::move_backward(place, dropped, dropped + 1);
  *place = phrase;
}

}  // namespace

// A hyphen between words may be read or passed over.
NoteParser::NoteParser(const Rules& rules, const Scanner& scanner, Terms& terms)
    : rules_(rules), scanner_(scanner), terms_(terms), initials_(scanner.text().size() + 1) {
  for (std::size_t at = 0; at < initials_.size(); ++at) {
    initials_[at] = initial_of(scanner.letter_at(scanner.word_start(at))) |
                    (scanner.letter_at(at) == '-' ? initial_of('-') : 0);
  }
}

bool NoteParser::is_spent() const { return work_ > most_elements; }

// A rule that starts with its own phrase extends each that has been found, shortest first.
const std::vector<NoteParser::Phrase>& NoteParser::phrases(std::uint32_t rules, std::size_t at) {
  const auto [entry, is_new] = known_.try_emplace((std::uint64_t{rules} << 32) + at);
  std::vector<Phrase>& known = entry->second;
  if (!is_new) return known;
  std::vector<Phrase> found;
  std::vector<const Rule*> extensions;
  States states;
  for (const Rule& rule : rules_[rules]) {
    const Element& first = rule.elements.front();
    if (first.kind == Element::Kind::phrase && first.rules == rules) {
      extensions.push_back(&rule);
      continue;
    }
    if ((rule.initials & initials_[at]) == 0) continue;
    states.clear();
    read_all(rule.elements, {at}, states);
    finish(rule, states, found);
  }
  for (std::size_t i = 0; i < found.size(); ++i) {
    const Phrase start = found[i];
    for (const Rule* rule : extensions) {
      const char number = rule->elements.front().number;
      if (number != 0 && (number == '+') != is_plural(start.term, terms_)) continue;
      states.clear();
      read_all(std::span(rule->elements).subspan(1),
               {.at = start.end, .cost = start.cost, .count = 1, .values = {start.term}}, states);
      std::erase_if(states, [&](const State& state) { return state.at == start.end; });
      finish(*rule, states, found);
    }
  }
  return known = std::move(found);
}

const std::vector<NoteParser::Phrase>& NoteParser::scanned(std::string_view kind, std::size_t at) {
  const auto [entry, is_new] = scans_.try_emplace(hash_pair(hash_text(kind), at));
  if (!is_new) return entry->second;
  for (const auto& [end, value] : scanner_.scan(kind, at))
    entry->second.push_back({end, terms_.text(value), 0});
  return entry->second;
}

void NoteParser::finish(const Rule& rule, const States& states, std::vector<Phrase>& found) {
  if (states.empty()) return;
  const std::uint64_t key = hash_text(rule.term);
  if (!rule_terms_.contains(key)) rule_terms_[key] = read_term(rule.term, terms_);
  for (const State& state : states) {
    const TermId term = terms_.with_slots(rule_terms_[key], state.values);
    keep(found,
         {state.at, state.is_plural ? terms_.make(Op::some, term) : term, state.cost + rule.cost});
  }
}

void NoteParser::read_all(std::span<const Element> elements, const State& from, States& states) {
  if (elements.empty()) return states.push_back(from);
  if (++work_ > most_elements) return;
  const Element& element = elements.front();
  bool is_read = false;
  if ((element.initials & initials_[from.at]) != 0) {
    States& next = depth_ < scratch_.size() ? scratch_[depth_] : scratch_.emplace_back();
    ++depth_;
    next.clear();
    read(element, from, next);
    is_read = !next.empty();
    for (const State& state : next) {
      if (!element.is_barred) read_all(elements.subspan(1), state, states);
    }
    --depth_;
  }
  if (element.is_barred && !is_read) read_all(elements.subspan(1), from, states);
  if (element.is_barred || !element.is_optional) return;
  State without = from;
  if (element.kind == Element::Kind::phrase || element.kind == Element::Kind::scanned)
    ++without.count;
  read_all(elements.subspan(1), without, states);
}

void NoteParser::read(const Element& element, const State& from, States& states) {
  const auto add = [&](std::size_t end, TermId value, float cost) {
    State& state = states.emplace_back(from);
    state.at = end;
    state.cost += cost;
    state.values.at(state.count++) = value;
  };
  switch (element.kind) {
    case Element::Kind::words:
    case Element::Kind::literal:
      return read_words(element, from, states);
    case Element::Kind::scanned:
      for (const Phrase& each : scanned(element.text, from.at)) add(each.end, each.term, 0);
      return;
    case Element::Kind::phrase:
      for (const Phrase& phrase : phrases(element.rules, from.at)) {
        if (element.number == 0 || (element.number == '+') == is_plural(phrase.term, terms_))
          add(phrase.end, phrase.term, phrase.cost);
      }
      return;
    case Element::Kind::group:
      for (const Rule& rule : rules_[element.rules]) {
        if ((rule.initials & initials_[from.at]) != 0) read_all(rule.elements, from, states);
      }
  }
}

void NoteParser::read_words(const Element& element, const State& from, States& states) const {
  const std::string_view text = scanner_.text();
  const bool is_literal = element.kind == Element::Kind::literal;
  if (!is_literal && is_place(element.text)) {
    const bool is_apart = from.at == 0 || from.at == text.size() || text[from.at] == ' ';
    const char place = element.text[0];
    if (place == '^'   ? from.at == 0
        : place == '$' ? from.at == text.size()
                       : is_apart == (place == '_'))
      states.push_back(from);
    return;
  }
  const std::size_t next = scanner_.word_start(from.at);
  const auto try_word = [&](std::size_t start, std::string_view word, bool plural) {
    const auto end = scanner_.word_end(start, word, plural);
    if (!end) return;
    State& state = states.emplace_back(from);
    state.at = *end;
    state.is_plural = state.is_plural || plural;
    if (*end > start + 1 && is_upper(text[start + 1])) state.cost += capitals_cost;
    if (*end == start + 1 && start > 0 && is_upper(text[start])) state.cost += 2 * capitals_cost;
  };
  const bool has_hyphen = next > from.at && text[from.at] == '-';
  const std::string_view all = element.text;
  for (std::size_t at = 0; at < (is_literal ? 1 : all.size()); ++at) {
    const std::size_t start = has_hyphen && all[at] == '-' ? from.at : next;
    if (all[at] != scanner_.letter_at(start) || (at > 0 && all[at - 1] != '/')) continue;
    std::string_view word = is_literal ? all : all.substr(at, all.find('/', at) - at);
    if (!is_literal && word.size() > 1 && word.ends_with('+')) {
      word.remove_suffix(1);
      try_word(start, word, true);
    }
    try_word(start, word, false);
  }
}

}  // namespace inferex::english
