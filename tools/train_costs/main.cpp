// Fits the model's weights. docs/inference.md gives the command and the method.
#include <CLI/CLI.hpp>
#include <iostream>

#include "tools/train_costs/training.h"

int main(int argc, char** argv) try {
  inferex::train_costs::Options options;
  CLI::App app("Fits the model on every task, then cross-validates it and fits its probabilities.");
  app.add_option("--written", options.written,
                 "Suites, as FILE[:WEIGHT], that a fold leaves out whole");
  app.add_option("--split", options.split, "Suites of which each fold leaves out a part");
  app.add_option("--alone", options.alone, "The same, but their negatives are tests and not shown");
  app.add_option("--held-out", options.held_out, "Suites that are only scored, after each round");
  app.add_option("--output", options.output, "Where to write the weights");
  app.add_option("--misses", options.misses, "Where to list the cross-validated misses");
  app.add_option("--folds", options.folds,
                 "0 skips cross-validation, and leaves the probabilities unfitted");
  app.add_option("--rounds", options.rounds, "Searches of each task");
  app.add_option("--threads", options.threads)->check(CLI::PositiveNumber);
  app.add_flag("--warm", options.starts_from_shipped, "Start from the shipped weights");
  app.add_option("--epochs", options.schedule.epochs, "Passes over the exercises in each round");
  app.add_option("--rate", options.schedule.rate);
  app.add_option("--decay", options.schedule.decay);
  app.add_option("--dropout", options.schedule.dropout);
  app.add_option("--hopeless", options.schedule.hopeless);
  CLI11_PARSE(app, argc, argv);
  inferex::train_costs::train(options);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
