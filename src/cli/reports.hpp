// What the commands print, each as text for people and as JSON for programs.
#pragma once

#include <string>

#include "base/json.hpp"
#include "input/bindings.hpp"
#include "profile/stats.hpp"

namespace blocks {

std::string game_text(const Match& match);
json::Members game_json(const Match& match, bool ok);

std::string scores_text(const Scores& scores);
std::string scores_json(const Scores& scores, const Archive& archive);

std::string stats_text(const std::vector<CategoryStats>& careers);
std::string stats_json(const std::vector<CategoryStats>& careers);

std::string review_text(const std::vector<Finding>& findings, const Bindings& bindings);
std::string review_json(const std::vector<Finding>& findings, const Bindings& bindings);

std::string analysis_text(const Game& game);
std::string analysis_json(const Game& game);

}  // namespace blocks
