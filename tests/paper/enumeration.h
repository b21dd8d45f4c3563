// The paper's method with no cleverness: every factor is tried between every two nodes. It shares
// no code and no constant with the searches.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "engine/automata/compare.h"
#include "engine/automata/matcher.h"
#include "engine/regex/parse.h"
#include "engine/template/hypothesis.h"

namespace inferex::test {

class Enumeration {
 public:
  using Node = std::vector<std::uint32_t>;

  struct Edge {
    Node to;
    Regex factor;
    double cost;
  };

  explicit Enumeration(const std::vector<std::u32string>& examples) : examples_(examples) {
    list_factors();
    nodes_ = {{}};
    for (const std::u32string& example : examples) {
      std::vector<Node> longer;
      for (const Node& node : nodes_) {
        for (std::uint32_t at = 0; at <= example.size(); ++at)
          longer.emplace_back(node).push_back(at);
      }
      nodes_ = longer;
    }
    std::for_each(nodes_.rbegin(), nodes_.rend(), [&](const Node& from) { solve(from); });
  }

  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  [[nodiscard]] const std::vector<Edge>& edges(const Node& node) const { return edges_.at(node); }
  [[nodiscard]] double to_go(const Node& node) const { return to_go_.at(node); }
  [[nodiscard]] double optimum() const { return to_go(nodes_.front()); }

  /// Every language with a regex that costs at most `limit` and matches no negative, cheapest
  /// first.
  [[nodiscard]] std::vector<Hypothesis> languages(
      double limit, const std::vector<std::u32string>& negatives) const {
    std::vector<Hypothesis> all;
    walk(nodes_.front(), {}, limit, all);
    std::sort(all.begin(), all.end(), [](const auto& a, const auto& b) { return a.cost < b.cost; });
    std::vector<Hypothesis> kept;
    for (const Hypothesis& next : all) {
      Matcher matcher(next.regex);
      const auto matches = [&](const std::u32string& line) { return matcher.matches(line); };
      const auto same = [&](const Hypothesis& old) { return same_language(old.regex, next.regex); };
      if (std::none_of(negatives.begin(), negatives.end(), matches) &&
          std::none_of(kept.begin(), kept.end(), same)) {
        kept.push_back(next);
      }
    }
    return kept;
  }

 private:
  static constexpr double no_match = std::numeric_limits<double>::infinity();

  struct Factor {
    Regex regex;
    bool optional;
    double simplicity;
    /// By the text that it matches.
    std::map<std::u32string, double> specificity;
  };

  void add_factor(const Regex& atom, bool optional, double simplicity, double fixed,
                  double per_character) {
    Factor factor{optional ? Regex::optional(atom) : atom, optional, simplicity, {}};
    Matcher matcher(factor.regex);
    for (const std::u32string& text : substrings_) {
      if (matcher.matches(text)) {
        factor.specificity[text] = fixed + per_character * static_cast<double>(text.size());
      }
    }
    factors_.push_back(factor);
  }

  void list_factors() {
    using std::log;
    for (const std::u32string& example : examples_) {
      for (std::size_t from = 0; from <= example.size(); ++from) {
        for (std::size_t to = from; to <= example.size(); ++to) {
          substrings_.insert(example.substr(from, to - from));
        }
      }
    }
    const double t = -log(0.95);
    for (const std::u32string& text : substrings_) {
      const auto k = static_cast<double>(text.size());
      const double literal = t - log(0.3) + log(95);
      if (k == 1) add_factor(Regex::literal(text), false, literal, 0, 0);
      if (k >= 1) add_factor(Regex::literal(text), true, log(3) + literal + k * log(96), log(2), 0);
    }
    const std::map<std::string, double> priors = {{"[0-9]", 0.095},
                                                  {"[a-z]", 0.095},
                                                  {"[A-Z]", 0.095},
                                                  {"[a-zA-Z]", 0.01},
                                                  {"[a-zA-Z0-9]", 0.005}};
    for (const auto& [name, p] : priors) {
      const Regex once = parse_regex(name);
      const Regex repeated = parse_regex(name + "+");
      const auto s = static_cast<double>(once.members().size());
      add_factor(once, false, t - log(p), log(s), 0);
      add_factor(once, true, t - log(p) + log(3), log(s + 1), 0);
      add_factor(repeated, false, t - log(p) + log(2), log(s), log(s + 1));
      add_factor(repeated, true, t - log(p) + log(6), log(s + 1), log(s + 1));
    }
  }

  static double cost_of(const Factor& factor, const std::vector<std::u32string>& texts) {
    if (factor.optional && std::find(texts.begin(), texts.end(), U"") == texts.end())
      return no_match;
    double cost = factor.simplicity;
    for (const std::u32string& text : texts) {
      if (!factor.specificity.contains(text)) return no_match;
      cost += factor.specificity.at(text);
    }
    return cost;
  }

  void solve(const Node& from) {
    std::vector<Edge>& edges = edges_[from];
    double best = from == nodes_.back() ? 0 : no_match;
    for (const Node& to : nodes_) {
      std::vector<std::u32string> texts;
      for (std::size_t i = 0; i < from.size() && from[i] <= to[i]; ++i) {
        texts.push_back(examples_[i].substr(from[i], to[i] - from[i]));
      }
      if (to == from || texts.size() < from.size()) continue;
      for (const Factor& factor : factors_) {
        const double cost = cost_of(factor, texts);
        if (cost == no_match) continue;
        edges.push_back({to, factor.regex, cost});
        best = std::min(best, cost + to_go(to));
      }
    }
    to_go_[from] = best;
  }

  void walk(const Node& node, const Hypothesis& prefix, double limit,
            std::vector<Hypothesis>& found) const {
    if (node == nodes_.back()) found.push_back(prefix);
    for (const Edge& edge : edges(node)) {
      const double cost = prefix.cost + edge.cost;
      if (cost + to_go(edge.to) > limit) continue;
      walk(edge.to, {.regex = Regex::concat({prefix.regex, edge.factor}), .cost = cost}, limit,
           found);
    }
  }

  std::vector<std::u32string> examples_;
  std::set<std::u32string> substrings_;
  std::vector<Factor> factors_;
  std::vector<Node> nodes_;  // in dictionary order, so edges lead forwards
  std::map<Node, std::vector<Edge>> edges_;
  std::map<Node, double> to_go_;
};

}  // namespace inferex::test
