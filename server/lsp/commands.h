// The commands behind the code actions and hover links. They infer when they run, and send a
// versioned edit only if the document is still the one that they were offered for.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "protocol/field.h"
#include "server/lsp/documents.h"

namespace inferex::server {

/// Editors run other kinds on save, or hide them from the menu.
inline constexpr std::string_view action_kind = "refactor.rewrite.regex";

namespace commands {

inline constexpr std::string_view insert = "inferex.server.insert";
inline constexpr std::string_view insert_named = "inferex.server.insertNamed";
inline constexpr std::string_view insert_undescribed = "inferex.server.insertFromSamples";
inline constexpr std::string_view insert_exactly = "inferex.server.insertExactly";
inline constexpr std::string_view insert_here = "inferex.server.insertHere";
inline constexpr std::string_view replace = "inferex.server.replace";
inline constexpr std::string_view choose = "inferex.server.choose";
inline constexpr std::string_view apply = "inferex.server.apply";
inline constexpr std::string_view repair = "inferex.server.repair";
inline constexpr std::string_view mark = "inferex.server.markNegatives";
inline constexpr std::string_view test = "inferex.server.test";
inline constexpr std::string_view convert = "inferex.server.convert";
inline constexpr std::string_view clear = "inferex.server.clearNegatives";
inline constexpr std::string_view refine = "inferex.server.refine";
inline constexpr std::string_view find = "inferex.server.find";
inline constexpr std::string_view repeat = "inferex.server.repeat";
inline constexpr std::string_view formats = "inferex.server.formats";
inline constexpr std::string_view answer = "inferex.server.answer";
inline constexpr std::string_view put_out = "inferex.server.clearHighlights";

inline constexpr std::array all = {insert,         insert_named, insert_undescribed,
                                   insert_exactly, insert_here,  replace,
                                   choose,         apply,        repair,
                                   mark,           test,         convert,
                                   clear,          refine,       find,
                                   repeat,         formats,      answer,
                                   put_out};

}  // namespace commands

/// The arguments of every command but `apply`, and of the client's commands.
[[nodiscard]] protocol::Json selection_arguments(std::string_view uri, const Document& document,
                                                 std::span<const protocol::Range> ranges);

[[nodiscard]] protocol::Json apply_arguments(std::string_view uri, const Document& document,
                                             const protocol::TextEdit& edit);

/// A `command:` URL for Markdown.
[[nodiscard]] std::string command_link(std::string_view command, const protocol::Json& arguments);

}  // namespace inferex::server
