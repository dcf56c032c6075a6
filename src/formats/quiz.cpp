#include "formats/quiz.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "formats/notation.hpp"

namespace blocks {
namespace {

bool is_piece_letters(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](char c) { return parse_shape(c).has_value(); });
}

// Removes a pair of brackets with at most one piece letter between them, such as "[T]" or "()",
// from the start of `text`. Returns false if `text` does not start with such a pair.
bool take_bracketed_piece(std::string_view& text, char open, char close,
                          std::optional<Shape>& piece) {
  text = trimmed(text);
  const std::size_t end = text.find(close);
  if (!text.starts_with(open) || end == std::string_view::npos) return false;
  const std::string_view letter = trimmed(text.substr(1, end - 1));
  if (letter.size() > 1 || !is_piece_letters(letter)) return false;
  if (!letter.empty()) piece = parse_shape(letter.front());
  text.remove_prefix(end + 1);
  return true;
}

std::string_view leading_letters(std::string_view text) {
  constexpr std::string_view kAlphabet = kBase64Digits.substr(0, 52);
  return text.substr(0, text.find_first_not_of(kAlphabet));
}

// Removes a quiz's queue from the start of `text`, and leaves any words that follow it. After a
// space only capitals continue the queue, because words such as "it" are made of piece letters.
std::string take_quiz_letters(std::string_view& text) {
  std::string letters(leading_letters(text));
  text.remove_prefix(letters.size());
  while (true) {
    const std::string_view rest = trimmed(text);
    const std::string_view word = leading_letters(rest);
    if (word.empty() || word.find_first_not_of(kShapeLetters) != std::string_view::npos) break;
    const std::string_view after_word = rest.substr(word.size());
    const bool is_pronoun =
        word == "I" &&
        (after_word.starts_with('\'') || !is_piece_letters(leading_letters(trimmed(after_word))));
    if (is_pronoun) break;
    letters += word;
    text = after_word;
  }
  return letters;
}

// Removes the piece that has locked from a quiz, using hold if that was needed to play it. The quiz
// is unchanged if the piece could not have been played.
void remove_locked_piece(Quiz& quiz, Shape locked) {
  std::vector<Shape>& queue = quiz.queue;
  if (queue.empty()) return;
  if (queue[0] == locked) {
    queue.erase(queue.begin());
  } else if (quiz.held == locked) {
    quiz.held = queue[0];
    queue.erase(queue.begin());
  } else if (!quiz.held && queue.size() > 1 && queue[1] == locked) {
    quiz.held = queue[0];
    queue.erase(queue.begin(), queue.begin() + 2);
  }
}

}  // namespace

std::optional<Quiz> Quiz::parse(std::string_view comment) {
  constexpr std::string_view kPrefix = "#Q=";
  if (!comment.starts_with(kPrefix)) return std::nullopt;
  std::string_view text = comment.substr(kPrefix.size());
  Quiz quiz;
  std::optional<Shape> current;
  if (!take_bracketed_piece(text, '[', ']', quiz.held)) return std::nullopt;
  if (!take_bracketed_piece(text, '(', ')', current)) return std::nullopt;
  const std::string letters = take_quiz_letters(text);
  if (!is_piece_letters(letters)) return std::nullopt;
  // The letters are parsed one at a time, because a quiz may exceed parse_queue()'s length limit.
  for (const char letter : letters) quiz.queue.push_back(*parse_shape(letter));

  quiz.suffix = trimmed(text);
  if (quiz.suffix.starts_with(';')) {
    std::erase_if(quiz.suffix, is_white_space);
  } else if (!quiz.suffix.empty()) {
    quiz.suffix.insert(0, " ");
  }
  // If there is no current piece, the held piece becomes the current piece.
  if (!current) current.swap(quiz.held);
  if (current) quiz.queue.insert(quiz.queue.begin(), *current);
  return quiz;
}

std::string Quiz::format() const {
  const std::string held_letter = held ? std::string{letter_of(*held)} : "";
  const std::string letters = format_queue(queue);
  const std::string current_letter = letters.substr(0, 1);
  const std::string next_letters = letters.substr(current_letter.size());
  return "#Q=[" + held_letter + "](" + current_letter + ")" + next_letters + suffix;
}

std::string next_page_comment(const std::string& comment, std::optional<Shape> locked) {
  std::optional<Quiz> quiz = Quiz::parse(comment);
  if (!quiz) return comment;
  if (locked) remove_locked_piece(*quiz, *locked);
  if (quiz->queue.empty() && quiz->held) {
    quiz->queue.push_back(*quiz->held);
    quiz->held.reset();
  }
  if (!quiz->queue.empty()) return quiz->format();
  // When the quiz has run out of pieces, only the text after it remains.
  return quiz->suffix.empty() ? "" : quiz->suffix.substr(1);
}

}  // namespace blocks
