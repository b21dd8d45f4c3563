#include "tools/compile_catalogue/rows.h"

#include <algorithm>
#include <fstream>
#include <map>
#include <string_view>

namespace inferex::catalogue_compiler {
namespace {

constexpr std::string_view id_characters = "abcdefghijklmnopqrstuvwxyz0123456789-";

std::vector<std::string> split(std::string_view text) {
  constexpr std::string_view separator = " ;; ";
  std::vector<std::string> items;
  for (std::size_t start = 0, end = 0; end != std::string::npos; start = end + separator.size()) {
    end = text.find(separator, start);
    std::string& item = items.emplace_back(text.substr(start, end - start));
    for (std::size_t tab = 0; (tab = item.find("<TAB>")) != std::string::npos;) {
      item.replace(tab, std::string_view("<TAB>").size(), "\t");
    }
  }
  return items;
}

void add_field(Row& row, const std::string& key, const std::string& value) {
  const std::map<std::string, std::string*> texts{{"name", &row.name},
                                                  {"group", &row.group},
                                                  {"use", &row.use},
                                                  {"frequency", &row.frequency},
                                                  {"sign", &row.sign}};
  const std::map<std::string, std::vector<std::string>*> lists{{"also", &row.also},
                                                               {"yes", &row.yes},
                                                               {"no", &row.no},
                                                               {"fields", &row.fields},
                                                               {"parts", &row.parts}};
  if (texts.contains(key)) {
    if (!texts.at(key)->empty()) row.fail("has a second " + key);
    *texts.at(key) = value;
  } else if (lists.contains(key)) {
    for (std::string& item : split(value)) lists.at(key)->push_back(std::move(item));
  } else if (key == "regex" || key == "usual" || key == "checked" || key == "usual checked") {
    if (key.starts_with("usual") && row.usual) row.fail("has a second usual variant");
    if (key.starts_with("usual")) row.usual = row.variants.size();
    constexpr std::string_view separator = "  ;; ";
    const std::size_t end = value.find(separator);
    Variant& variant =
        row.variants.emplace_back(Variant{value.substr(0, end), {}, key.ends_with("checked")});
    if (end != std::string::npos) variant.modifiers = split(value.substr(end + separator.size()));
    if (variant.pattern.find(";; ") != std::string::npos) row.fail("needs two spaces before ;;");
  } else {
    row.fail("has the unknown field \"" + key + '"');
  }
}

void complete(Row& row) {
  const auto require = [&](const std::string& key, const std::string& value,
                           std::initializer_list<std::string_view> allowed) {
    if (std::ranges::count(allowed, value) == 0) row.fail("has the " + key + " \"" + value + '"');
  };
  if (row.use.empty()) row.use = "anywhere";
  if (row.use == "part" && row.frequency.empty()) row.frequency = "rare";
  require("use", row.use, {"anywhere", "alone", "named", "part"});
  require("frequency", row.frequency, {"common", "known", "rare"});
  if (row.id.find_first_not_of(id_characters) != std::string::npos) row.fail("is not a valid id");
  if (row.variants.empty()) row.fail("has no variant");
  if (row.use != "part" && (row.name.empty() || row.group.empty())) {
    row.fail("needs a name and a group");
  }
}

}  // namespace

std::vector<Row> read_rows(std::span<const std::filesystem::path> files) {
  std::vector<Row> rows;
  for (const auto& file : files) {
    std::ifstream stream(file);
    if (!stream) throw std::runtime_error("cannot read " + file.string());
    const std::size_t rows_before = rows.size();
    std::size_t number = 0;
    for (std::string line; std::getline(stream, line);) {
      const std::string place = file.string() + ':' + std::to_string(++number);
      if (line.ends_with('\r')) line.pop_back();
      if (line.empty() || line.starts_with('#')) continue;
      const std::size_t colon = line.find(": ");
      if (line.starts_with('[') && line.ends_with(']')) {
        rows.push_back({.place = place, .id = line.substr(1, line.size() - 2)});
      } else if (colon != std::string::npos && rows.size() > rows_before) {
        add_field(rows.back(), line.substr(0, colon), line.substr(colon + 2));
      } else {
        throw std::runtime_error(place + ": expected \"[id]\", or \"field: value\" after one");
      }
    }
  }
  std::ranges::for_each(rows, complete);
  std::ranges::stable_sort(rows, {}, &Row::id);
  const auto twin = std::ranges::adjacent_find(rows, {}, &Row::id);
  if (twin != rows.end()) twin[1].fail("is also at " + twin->place);
  return rows;
}

std::string with_references(const std::string& pattern,
                            const std::function<std::string(const std::string&)>& replace) {
  std::string result;
  bool in_class = false;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    const char c = pattern[i];
    const std::size_t end = pattern.find_first_not_of(id_characters, i + 1);
    if (c == '<' && !in_class && end > i + 1 && end < pattern.size() && pattern[end] == '>') {
      result += replace(pattern.substr(i + 1, end - i - 1));
      i = end;
      continue;
    }
    result += c;
    if (c == '\\' && i + 1 < pattern.size()) result += pattern[++i];
    if (c == '[' || c == ']') in_class = c == '[';
  }
  return result;
}

}  // namespace inferex::catalogue_compiler
