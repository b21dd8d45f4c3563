#pragma once

#include <cstdint>
#include <string_view>

/// An enum whose members' names can be read back, as "a, b, c": the weights are stored by them.
#define INFEREX_NAMED_ENUM(Name, ...)             \
  enum class Name : std::uint8_t { __VA_ARGS__ }; \
  constexpr std::string_view names_of(Name) { return #__VA_ARGS__; }
