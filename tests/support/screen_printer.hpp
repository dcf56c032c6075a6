// This doctest listener prints every Rig's screen just above the report of a failure.
// The listener is all in a header because the tools link tests/support without doctest.
#pragma once

#include <doctest/doctest.h>

#include <iostream>

#include "tests/support/rig.hpp"
#include "tests/support/snapshot.hpp"

namespace blocks {

class ScreenPrinter : public doctest::IReporter {
 public:
  explicit ScreenPrinter(const doctest::ContextOptions& /*options*/) {}

  void log_assert(const doctest::AssertData& assertion) override {
    if (!assertion.m_failed) return;
    for (const Rig* rig : Rig::instances) {
      std::cout << "The screen at " << assertion.m_file << ":" << assertion.m_line << ":\n"
                << readable_text(rig->canvas());
    }
  }

  void test_case_exception(const doctest::TestCaseException& /*exception*/) override {
    if (!Rig::screens_at_throw.empty())
      std::cout << "The screen when the exception was thrown:\n" << Rig::screens_at_throw;
  }

  void test_case_start(const doctest::TestCaseData& /*test*/) override {
    Rig::screens_at_throw.clear();
  }
  void test_case_reenter(const doctest::TestCaseData& test) override { test_case_start(test); }

  void report_query(const doctest::QueryData& /*query*/) override {}
  void test_run_start() override {}
  void test_run_end(const doctest::TestRunStats& /*stats*/) override {}
  void test_case_end(const doctest::CurrentTestCaseStats& /*stats*/) override {}
  void test_case_skipped(const doctest::TestCaseData& /*test*/) override {}
  void subcase_start(const doctest::SubcaseSignature& /*subcase*/) override {}
  void subcase_end() override {}
  void log_message(const doctest::MessageData& /*message*/) override {}
};

}  // namespace blocks
