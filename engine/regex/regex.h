// The one regex tree. Nodes are immutable and shared, so a Regex is cheap to copy and safe to pass
// between threads. A tree describes whole lines; anchors appear only when it is printed.
// The rest of this folder is what needs only the tree: its parser, properties and normal form.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/regex/char_set.h"

namespace inferex {

class Regex {
 public:
  enum class Kind : std::uint8_t {
    nothing,
    empty,
    literal,
    set,
    concat,
    either,
    repeat,
    capture,
    both,
    negation,  ///< the lines that its body does not match
    boundary,  ///< `\b` between ASCII word characters and the rest; zero-width
  };
  static constexpr std::uint32_t unbounded = std::numeric_limits<std::uint32_t>::max();

  /// Matches the empty string.
  Regex();

  // The factories simplify: they flatten, drop units, join adjacent literals, turn a set of one
  // into a literal and remove repeated alternatives. Alternatives keep their order.
  static Regex nothing();
  static Regex boundary();
  static Regex literal(std::u32string_view text);
  static Regex set(CharSet members);
  static Regex concat(std::vector<Regex> parts);
  static Regex either(std::vector<Regex> alternatives);
  static Regex repeat(Regex body, std::uint32_t min, std::uint32_t max);
  static Regex optional(Regex body);
  static Regex capture(std::string name, Regex body);
  static Regex both(std::vector<Regex> conditions);
  static Regex negation(Regex body);

  [[nodiscard]] Kind kind() const;
  [[nodiscard]] std::span<const Regex> children() const;
  [[nodiscard]] const Regex& body() const;         ///< repeat, capture, negation
  [[nodiscard]] std::u32string_view text() const;  ///< literal
  [[nodiscard]] const CharSet& members() const;    ///< set
  [[nodiscard]] std::uint32_t min() const;         ///< repeat
  [[nodiscard]] std::uint32_t max() const;         ///< repeat
  [[nodiscard]] std::string_view name() const;     ///< capture

  /// Whether a node of that kind is anywhere in the tree. Takes constant time.
  [[nodiscard]] bool holds(Kind kind) const;

  /// Both are structural; `same_language` compares meanings.
  [[nodiscard]] std::size_t hash() const;
  bool operator==(const Regex& other) const;

 private:
  struct Node;
  explicit Regex(Node&& node);
  static Regex of_distinct(Kind kind, std::vector<Regex> operands);
  std::shared_ptr<const Node> node_;
};

struct Regex::Node {
  Kind kind;
  std::uint16_t kinds_held = 0;
  std::uint32_t min = 0;
  std::uint32_t max = 0;
  std::size_t hash = 0;
  std::vector<Regex> children;
  std::u32string text;
  CharSet members;
  std::string name;

  bool operator==(const Node&) const = default;
};

inline Regex::Kind Regex::kind() const { return node_->kind; }
inline std::span<const Regex> Regex::children() const { return node_->children; }
inline const Regex& Regex::body() const { return node_->children.front(); }
inline std::u32string_view Regex::text() const { return node_->text; }
inline const CharSet& Regex::members() const { return node_->members; }
inline std::uint32_t Regex::min() const { return node_->min; }
inline std::uint32_t Regex::max() const { return node_->max; }
inline std::string_view Regex::name() const { return node_->name; }
inline std::size_t Regex::hash() const { return node_->hash; }

}  // namespace inferex
