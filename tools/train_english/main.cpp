// Fits and measures the English models. docs/english-model.md has the commands.
#include <CLI/CLI.hpp>
#include <cstdio>
#include <fstream>
#include <functional>
#include <map>

#include "engine/english/ccg/lexicon.h"
#include "tools/train_english/comments.h"
#include "tools/train_english/dialogue.h"
#include "tools/train_english/published.h"
#include "tools/train_english/ranker.h"
#include "tools/train_english/shipped.h"

namespace {

using namespace inferex::english;

struct Arguments {
  std::string model = "engine/english/model";
  std::string comments = "tools/train_english/data/comments.txt";
  std::size_t comment_count = 7000;
  std::vector<std::string> suites, asked;
  std::string line_searches;
  std::size_t folds = 10;

  bool cross_validate = false;
  std::string equality = "dfa";
  ScoreOptions score;
};

std::string lexicon_in(const std::string& folder) {
  return read_file(folder + "/grammar.txt") + read_file(folder + "/things.txt") +
         read_file(folder + "/changes.txt") + read_file(folder + "/fillers.txt");
}

Model model_in(const std::string& folder, const std::string& weights) {
  return {read_lexicon(lexicon_in(folder)), Weights(weights + read_file(folder + "/ranking.txt")),
          read_file(folder + "/repairs.txt")};
}

Model model_in(const std::string& folder) {
  return model_in(folder, read_file(folder + "/weights.txt"));
}

void report(const std::string& name, std::size_t solved, std::size_t tasks) {
  std::printf("%s: %zu of %zu, %.1f%%\n", name.c_str(), solved, tasks,
              100.0 * static_cast<double>(solved) / static_cast<double>(tasks));
}

void cross_validate(const Arguments& arguments, const std::string& name,
                    const std::function<std::size_t(const Fold&)>& solved_in) {
  const Suite suite = read_suite(arguments.line_searches);
  std::size_t solved = 0;
  std::size_t tasks = 0;
  for (std::size_t i = 0; i < arguments.folds; ++i) {
    const Fold fold = fold_of(suite, i, arguments.folds);
    solved += solved_in(fold);
    tasks += fold.held_out.size();
  }
  report(name + ", cross-validated", solved, tasks);
}

void fit(const Arguments& arguments) {
  Suite general = generate_comments(read_file(arguments.comments), arguments.comment_count);
  for (const std::string& path : arguments.suites) {
    for (Task& task : read_suite(path)) general.push_back(std::move(task));
  }
  const std::string lexicon = lexicon_in(arguments.model);
  ShippedTrainer trainer(lexicon);
  trainer.learn_general(general);
  std::ofstream(arguments.model + "/weights.txt")
      << trainer.weights_with(read_suite(arguments.line_searches));
  if (!arguments.cross_validate) return;
  cross_validate(arguments, "shipped model", [&](const Fold& fold) {
    const Model model = model_in(arguments.model, trainer.weights_with(fold.training));
    return solved(model, fold.held_out, arguments.score);
  });
}

void rank(const Arguments& arguments) {
  std::vector<Suite> suites;
  std::ranges::transform(arguments.suites, std::back_inserter(suites), read_suite);
  for (const std::string& path : arguments.asked)
    suites.push_back(after_questions(read_suite(path)));
  const std::string text = fitted_ranking(model_in(arguments.model), suites);
  std::ofstream(arguments.model + "/ranking.txt") << text;
}

void score(const Arguments& arguments) {
  const Model model = model_in(arguments.model);
  for (const std::string& path : arguments.suites) {
    const Suite suite = path.ends_with(".txt")
                            ? generate_comments(read_file(path), arguments.comment_count)
                            : read_suite(path);
    report(path, solved(model, suite, arguments.score), suite.size());
  }
}

const std::map<std::string, Equality> equalities{{"dfa", Equality::dfa},
                                                 {"string", Equality::string},
                                                 {"heuristic", Equality::heuristic},
                                                 {"execution", Equality::execution}};

void published(const Arguments& arguments) {
  cross_validate(arguments, arguments.equality + " equality", [&](const Fold& fold) {
    return solved_by_published(fold, equalities.at(arguments.equality));
  });
}

void run(int argc, char** argv) {
  Arguments arguments;
  CLI::App app("Fits and measures the models that read English");
  app.require_subcommand(1)->fallthrough();
  app.add_option("--model", arguments.model, "The folder with the lexicon and the weights");
  app.add_option("--comments", arguments.comments, "The rules that generate comments");
  app.add_option("--comment-count", arguments.comment_count, "How many comments to generate");
  app.add_option("--folds", arguments.folds, "For cross-validation")->check(CLI::Range(2, 100));

  app.add_flag("--misses", arguments.score.print_misses, "Print each miss and how it was read");

  auto* fitting = app.add_subcommand("fit", "Write the shipped model's weights");
  fitting->add_option("lines", arguments.line_searches, "The suite of line searches")->required();
  fitting->add_option("suites", arguments.suites, "Other suites to train on");
  fitting->add_flag("--cross-validate", arguments.cross_validate, "Also score the line searches");
  fitting->callback([&] { fit(arguments); });

  auto* ranking = app.add_subcommand("rank", "Write the weights that rank proposals");
  ranking->add_option("suites", arguments.suites, "Suites, with samples and without")->required();
  ranking->add_option("--asked", arguments.asked, "Suites to use again, after questions");
  ranking->callback([&] { rank(arguments); });

  auto* scoring = app.add_subcommand("score", "Score the model's files without rebuilding");
  scoring->add_option("suites", arguments.suites, "Suites, or .txt rules for comments")->required();
  scoring->add_flag("--samples", arguments.score.with_samples, "Use the examples and negatives");
  scoring->callback([&] { score(arguments); });

  auto* learning = app.add_subcommand("published", "Cross-validate with no written lexicon");
  learning->add_option("suite", arguments.line_searches)->required();
  learning->add_option("--equality", arguments.equality)->check(CLI::IsMember(equalities));
  learning->callback([&] { published(arguments); });

  auto* copying = app.add_subcommand("baseline", "Cross-validate the nearest template");
  copying->add_option("suite", arguments.line_searches)->required();
  copying->callback(
      [&] { cross_validate(arguments, "nearest template", solved_by_nearest_template); });

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    std::exit(app.exit(error));
  }
}

}  // namespace

int main(int argc, char** argv) {
  try {
    run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "train_english: %s\n", error.what());
    return 2;
  }
}
