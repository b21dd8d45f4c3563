#include "tools/train_costs/parameters.h"

#include <cmath>

namespace inferex::train_costs {
namespace {

constexpr std::array table_names{
#define TABLE(name, ...) #name,
#include "engine/model/tables.inc"
#undef TABLE
};

}  // namespace

void Parameters::move_towards(const Parameters& other, float share) {
  for (std::size_t i = 0; i < size; ++i) values[i] += share * (other.values[i] - values[i]);
}

void Parameters::round() {
  for (float& value : values) value = std::abs(value) < 0.015F ? 0 : std::round(value * 100) / 100;
}

std::unique_ptr<full::Weights> Parameters::folded() const {
  auto weights = std::make_unique<full::Weights>();
  for (std::size_t i = full::cell_count; i < size; ++i) {
    const std::size_t cell = i % full::cell_count;
    (*weights)[i / full::cell_count][cell] = values[cell] + values[i];
  }
  return weights;
}

void Parameters::write(std::ostream& out) const {
  out << "// Fitted by tools/train_costs. A row is a cell of tables.inc, then its shared weight\n"
         "// and each scope's correction, in nats.\n";
  for (std::size_t table = 0; table < table_names.size(); ++table) {
    const full::TableLayout& layout = full::table_layouts[table];
    for (std::uint32_t cell = layout.offset; cell < layout.end(); ++cell) {
      std::vector<float> row;
      for (std::size_t i = cell; i < size; i += full::cell_count) row.push_back(values[i]);
      while (!row.empty() && row.back() == 0) row.pop_back();
      if (row.empty()) continue;
      const std::uint32_t at = cell - layout.offset;
      out << "{{" << table_names[table] << ", " << at / layout.sizes[2] / layout.sizes[1] << ", "
          << at / layout.sizes[2] % layout.sizes[1] << ", " << at % layout.sizes[2] << "}, {";
      for (std::size_t i = 0; i < row.size(); ++i) out << (i > 0 ? ", " : "") << row[i];
      out << "}},\n";
    }
  }
}

}  // namespace inferex::train_costs
