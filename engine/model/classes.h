#pragma once

#include <array>
#include <cstddef>

#include "engine/model/frontier.h"

namespace inferex::full {

struct ClassOption {
  ClassKind kind;
  Run run;

  [[nodiscard]] bool negated() const { return kind >= ClassKind::non_space; }
};

/// The classes that a person might write for a column, without repeats.
class ClassOptions {
 public:
  static constexpr std::size_t capacity = 24;

  ClassOptions(const Frontier& frontier, const Column& column);

  [[nodiscard]] std::span<const ClassOption> all() const { return {options_.data(), count_}; }

 private:
  void add(ClassKind kind, Atoms atoms);
  void add_named();
  [[nodiscard]] bool is_plausible(ClassKind kind) const;
  void add_foreign(Atoms extras);
  void add_listed();
  void add_negated();

  const Frontier& frontier_;
  const Column& column_;
  std::array<ClassOption, capacity> options_;
  std::size_t count_ = 0;
};

}  // namespace inferex::full
