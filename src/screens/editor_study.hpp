// An EditorStudy is the study of the editor's pattern, and the solution that the player is viewing.
#pragma once

#include <memory>

#include "search/study.hpp"
#include "view/editor.hpp"

namespace blocks {

class EditorStudy {
 public:
  // Throws an Error if the state's pattern is invalid or has too many queues.
  EditorStudy(const EditorState& state, std::size_t memo_bytes);

  bool is_of(const EditorState& state) const { return state == state_; }
  bool done() const { return study_->done(); }
  // Does one slice of the study. Returns true if the panel has changed.
  bool think();

  bool has_solutions() const { return !listed_.empty(); }
  // The pages are the minimal set, or else all the solutions.
  bool shows_all() const { return shows_all_; }
  void switch_list();
  void turn_page(int offset);

  StudyPanel panel() const;
  // Returns a fumen of all the pages. There must be solutions.
  std::string fumen() const;
  std::shared_ptr<const Study> study() const { return study_; }

 private:
  void list_solutions();
  std::string progress_text() const;
  TextRows survey_rows() const;
  TextRows solution_rows() const;

  EditorState state_;
  std::shared_ptr<Study> study_;
  // If the solutions could not be listed, this says why.
  std::string error_;
  bool shows_all_ = false;
  std::vector<const Solution*> listed_;
  int page_ = 0;
};

}  // namespace blocks
