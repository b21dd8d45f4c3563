// A best-first search over repairs, guided by how far each term is from fitting the samples.
#include "engine/english/samples/refine.h"

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <queue>
#include <set>

#include "engine/english/ccg/symbol.h"
#include "engine/english/meaning/regexes.h"
#include "engine/english/meaning/term.h"
#include "engine/english/samples/fit.h"
#include "engine/text/errors.h"
#include "engine/text/utf8.h"

namespace inferex::english {
namespace {

/// The repairs that a term is expected to need cost this much for each unit of misfit.
constexpr double misfit_cost = 5;
/// No reading is kept that costs this much more than the description's best.
constexpr double dearest = 16;
/// Once something fits, the search goes on only among readings that cost this little more.
constexpr double parse_slack = 4;
constexpr double repair_slack = 1.5;
/// For text that a sample has in another case or with a look-alike, and with another character.
constexpr double confusion_cost = 2;
constexpr double typo_cost = 5;
constexpr std::size_t most_shared = 6;
constexpr std::size_t longest_sample_read = 200;
constexpr double unrepaired = std::numeric_limits<double>::max();

/// Terms after one change each, with its cost.
using Repairs = std::vector<std::pair<double, TermId>>;

char32_t folded(char32_t c) {
  constexpr std::u32string_view alike = U"Iil1Oo0;,_", as = U"iiiiooo:.-";
  if (const std::size_t at = alike.find(c); at != alike.npos) return as[at];
  return c == 'L' ? 'i' : chars::upper().contains(c) ? c - 'A' + 'a' : c;
}

class Reconciler {
 public:
  Reconciler(Parsed& parsed, const Query& query, std::size_t most_work)
      : terms_(parsed.chart.terms()),
        denoter_(parsed.denoter),
        query_(query),
        most_work_(most_work) {
    std::string_view place;
    for (std::string_view line : pieces(parsed.model.repairs, "\n")) {
      if (line.starts_with('[')) place = line;
      if (line.empty() || line.starts_with('#') || line.starts_with('[')) continue;
      const double cost = std::stod(std::string(take_piece(line, " ")));
      const TermId from = read_term(take_piece(line, " => "), terms_);
      for (const std::string_view to : pieces(line, " | "))
        add_rule(place, {from, read_term(to, terms_), cost}, to.find('$') != to.npos);
    }
  }

  std::vector<Reading> run(const std::vector<Reading>& readings) && {
    for (const Reading& reading : readings) consider(reading, unrepaired);
    while (!open_.empty() && work_ < most_work_) {
      const auto [reading, fit, order] = open_.top();
      open_.pop();
      Repairs repairs = repairs_of(reading.term, "[whole]");
      if (fit.matches_samples) apply("[negative]", reading.term, repairs);
      std::ranges::sort(repairs);
      work_ += repairs.size();
      for (const auto& [cost, term] : repairs) {
        if (reading.cost + cost > ceiling_ || work_ >= most_work_) break;
        consider({term, denoter_.regex_of(term), reading.cost + cost, reading.parse,
                  reading.repairs + cost},
                 fit.misfit);
      }
    }
    return std::move(fitting_);
  }

 private:
  struct Rule {
    TermId from, to;
    double cost;
  };
  struct Misfit {
    Reading reading;
    Fit fit;
    std::size_t order;  ///< Breaks ties, as heaps differ between libraries.

    [[nodiscard]] double estimate() const { return reading.cost + misfit_cost * fit.misfit; }
    bool operator<(const Misfit& other) const {
      return std::pair(estimate(), order) > std::pair(other.estimate(), other.order);
    }
  };

  // `$0` is each mark that all the samples have, and `$1` the number of fields that it makes.
  void add_rule(std::string_view place, Rule rule, bool has_slots) {
    if (!has_slots) return rules_[place].push_back(rule);
    const std::u32string first = query_.samples[0].substr(0, longest_sample_read);
    std::set<char32_t> shared;
    for (const char32_t c : first) {
      if (alphanumeric().contains(c) || shared.size() == most_shared || shared.contains(c) ||
          !std::ranges::all_of(query_.samples,
                               [&](const auto& each) { return each.find(c) != each.npos; }))
        continue;
      shared.insert(c);
      const std::array slots{terms_.text(encode_utf8({&c, 1})),
                             terms_.text(std::to_string(1 + std::ranges::count(first, c)))};
      rules_[place].push_back({rule.from, terms_.with_slots(rule.to, slots), rule.cost});
    }
  }

  bool bind(TermId pattern, TermId id, std::array<TermId, 2>& values) const {
    const Term wanted = terms_[pattern];
    if (wanted.holes == 0) return pattern == id;
    if (wanted.op != Op::hole) {
      return wanted.op == terms_[id].op && bind(wanted.first, terms_[id].first, values) &&
             bind(wanted.second, terms_[id].second, values);
    }
    const TermId earlier = std::exchange(values.at(wanted.index), id);
    return earlier == Terms::none || earlier == id;
  }

  void apply(std::string_view place, TermId id, Repairs& repairs) {
    for (const auto& [from, to, cost] : rules_[place]) {
      std::array<TermId, 2> values{};
      if (bind(from, id, values))
        repairs.emplace_back(cost, terms_.fill(terms_.fill(to, 0, values[0]), 1, values[1]));
    }
  }

  Repairs repairs_of(TermId id, std::string_view place) {
    const Term term = terms_[id];
    Repairs repairs;
    if (term.op == Op::none || term.op == Op::field) return repairs;
    apply("[anywhere]", id, repairs);
    if (place != "[part]" || (term.op != Op::cat && term.op != Op::pair)) apply(place, id, repairs);
    if (term.op == Op::text) respell(id, repairs);
    if (term.op == Op::count || term.op == Op::set || term.op == Op::range ||
        (term.op >= Op::mask && term.op <= Op::vary))
      return repairs;
    const bool holds_parts = term.op == Op::cat || term.op == Op::pair || term.op == Op::item;
    const bool holds_class =
        (term.op == Op::allow || term.op == Op::repeat) && as_class(denoter_.unit_of(term.first));
    for (const auto& [cost, first] : repairs_of(term.first, holds_parts   ? "[part]"
                                                            : holds_class ? "[class]"
                                                                          : "")) {
      repairs.emplace_back(cost, terms_.make(term.op, first, term.second));
    }
    for (const auto& [cost, second] : repairs_of(term.second, holds_parts ? "[part]" : "")) {
      repairs.emplace_back(cost, terms_.make(term.op, term.first, second));
    }
    return repairs;
  }

  // Text becomes what stands in the samples, if that is nearly the same.
  void respell(TermId id, Repairs& repairs) {
    const std::u32string text = decode_utf8(terms_.string_of(id));
    std::map<std::u32string, double> found;
    // The punctuation of a sentence often slips inside the quotes.
    if (text.size() > 1 && folded(text.back()) == '.')
      found[text.substr(0, text.size() - 1)] = confusion_cost / 2;
    for (const std::u32string& sample : query_.samples) {
      for (std::size_t at = 0; at + text.size() <= std::min(sample.size(), longest_sample_read);
           ++at) {
        std::size_t differences = 0;
        for (std::size_t i = 0; i < text.size(); ++i)
          differences += folded(text[i]) != folded(sample[at + i]) ? 1 : 0;
        const bool is_typo =
            differences == 1 &&
            (text.size() > 2 || (text.size() == 1 && !alphanumeric().contains(sample[at])));
        if (differences == 0 || is_typo)
          found[sample.substr(at, text.size())] = is_typo ? typo_cost : confusion_cost;
      }
    }
    for (const auto& [other, cost] : found)
      repairs.emplace_back(cost, terms_.text(encode_utf8(other)));
  }

  // A repair is followed up only if it fits better than `worst`.
  void consider(Reading reading, double worst) {
    throw_if_cancelled(query_.stop);
    if (work_ >= most_work_ || reading.cost > ceiling_ ||
        !seen_.insert(reading.regex.hash()).second)
      return;
    const Fit fit = fit_of(reading.regex, query_, worst);
    work_ += fit.work;
    if (fit.misfit > 0) {
      if (fit.misfit < worst) open_.push({std::move(reading), fit, seen_.size()});
      return;
    }
    ceiling_ =
        std::min(ceiling_, reading.cost + (worst != unrepaired ? repair_slack : parse_slack));
    fitting_.push_back(std::move(reading));
  }

  Terms& terms_;
  Denoter& denoter_;
  const Query& query_;
  std::map<std::string_view, std::vector<Rule>> rules_;
  std::priority_queue<Misfit> open_;
  std::set<std::size_t> seen_;
  std::vector<Reading> fitting_;
  double ceiling_ = dearest;
  std::size_t work_ = 0;
  std::size_t most_work_;
};

}  // namespace

std::vector<Reading> reconcile(Parsed& parsed, const Query& query, std::size_t most_work) {
  return Reconciler(parsed, query, most_work).run(parsed.readings);
}

}  // namespace inferex::english
