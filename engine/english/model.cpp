#include "engine/english/model.h"

#include "engine/english/ccg/lexicon_file.h"
#include "model_text.h"

namespace inferex::english {

const Model& shipped_model() {
  static const Model model{read_lexicon(lexicon_text), Weights(weights_text)};
  return model;
}

}  // namespace inferex::english
