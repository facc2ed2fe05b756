#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <future>

#include "fixture.hpp"

namespace gridsan::opencl {
namespace {

class Ir {
 public:
  explicit Ir(const KernelModule& module)
      : code_(llvm::cantFail(llvm::parseBitcodeFile(llvm::MemoryBufferRef(module.bitcode, ""), context_))) {
    EXPECT_FALSE(llvm::verifyModule(*code_, &llvm::errs()));
  }

  [[nodiscard]] std::string text() const {
    std::string text;
    llvm::raw_string_ostream(text) << *code_;
    return text;
  }

  [[nodiscard]] std::string file_of(const char* function) const {
    return code_->getFunction(function)->getSubprogram()->getFilename().str();
  }

 private:
  llvm::LLVMContext context_;
  std::unique_ptr<llvm::Module> code_;
};

KernelModule compiled(const std::string& text, const std::string& options = "") {
  return module_of(compile(source_of(text, options), cl30()));
}

BuildResult link_all(const std::vector<KernelModule>& units) { return link(units, LinkOutput::executable); }

TEST(Build, ShowsClangsDiagnostics) {
  Source source = source_of("kernel void k(void) {\n  missing = 1;\n}");
  EXPECT_EQ(failure_of(build(source, cl30())),
            "test.cl:2:3: error: use of undeclared identifier 'missing'\n"
            "    2 |   missing = 1;\n"
            "      |   ^~~~~~~\n");
  source.colour = true;
  EXPECT_THAT(failure_of(build(source, cl30())), HasSubstr("\x1b["));
}

TEST(Build, LeavesPlainUnoptimisedIr) {
  const std::string text = Ir(built("kernel void k(global int* x) { int u; if (*x) u = 7; printf(\"%d\", u + "
                                    "get_global_id(0) > 1); }"))
                               .text();
  EXPECT_THAT(text, HasSubstr("alloca i32"));
  EXPECT_THAT(text, HasSubstr("@__gridsan_printf("));
  for (const char* unwanted :
       {"lifetime", "noundef", "nsw", "ptx_kernel", "__clang_ocl", "tbaa", "get_local_id"})
    EXPECT_THAT(text, Not(HasSubstr(unwanted)));
}

TEST(Build, AcceptsAByteOrderMarkAndCarriageReturns) {
  const KernelModule module =
      built("\xEF\xBB\xBFkernel void a(void) {}\r\n#define B \\\r\n b\r\nkernel void B(void) {}");
  EXPECT_EQ(module.kernels.at(0).position, (SourcePosition{"test.cl", 1, 13}));
  EXPECT_EQ(module.kernels.at(1).position.line, 4);
  EXPECT_TRUE(module.sources.at("test.cl").starts_with("kernel"));
}

TEST(Build, NamesFilesAlikeInSourcesPositionsAndDebugInformation) {
  const std::string here = std::filesystem::current_path();
  for (const std::string& name : {std::string("<program 1>"), std::string("./a.cl"),
                                  std::string("-x/../b.cl"), here + "/nowhere/c.cl"}) {
    const KernelModule module = module_of(build({.name = name, .text = "kernel void k(void) {}"}, cl30()));
    EXPECT_THAT(module.sources, ElementsAre(testing::Key(name)));
    EXPECT_EQ(module.kernels.at(0).position.file, name);
    EXPECT_EQ(Ir(module).file_of("k"), name);
  }
}

TEST(Build, FindsHeadersBesideTheSourceOnThePathAndEmbedded) {
  const std::filesystem::path folder = testing::TempDir() + "gridsan-headers-" + std::to_string(getpid());
  std::filesystem::create_directories(folder / "include");
  std::ofstream(folder / "beside.h") << "void beside(void) {}";
  std::ofstream(folder / "include/found.h") << "void found(void) {}";
  const KernelModule module =
      module_of(build({.name = folder / "main.cl",
                       .text = "#include \"beside.h\"\n#include <found.h>\n#include \"lib/given.h\"\n"
                               "kernel void k(void) { beside(); found(); given(); }",
                       .headers = {{"lib/given.h", "void given(void) {}"}},
                       .options = {"-I", folder / "include"}},
                      cl30()));
  std::filesystem::remove_all(folder);
  EXPECT_EQ(module.sources.size(), 4);
  for (const char* function : {"beside", "found", "given"})
    EXPECT_EQ(module.sources.at(Ir(module).file_of(function)), std::string("void ") + function + "(void) {}");
}

TEST(Build, SourcesFollowLineDirectives) {
  const KernelModule module =
      built("// prelude\n#line 3 \"host.c\"\nkernel void k(void) {}\n#line 2000000000\n// far");
  EXPECT_EQ(module.kernels.at(0).position, (SourcePosition{"host.c", 3, 13}));
  EXPECT_EQ(Ir(module).file_of("k"), "host.c");
  EXPECT_THAT(module.sources.at("host.c"), testing::StartsWith("\n\nkernel void k(void) {}\n"));
  EXPECT_THAT(module.sources.at("test.cl"), testing::StartsWith("// prelude\n"));
}

TEST(Build, DefinesInlineFunctions) {
  const std::string header =
      "inline int plain(int x) { return x; }\n"
      "extern inline int external(int x) { return x; }\n"
      "inline __attribute__((noinline)) int kept(int x) { return x; }\n";
  const auto unit = [&](const std::string& name) {
    return compiled(header + "kernel void " + name + "(global int* x) { *x = plain(external(kept(1))); }");
  };
  EXPECT_EQ(module_of(link_all({unit("a"), unit("b")})).kernels.size(), 2);
}

TEST(Build, AProgramsOverloadHidesNoBuiltin) {
  built(
      "typedef struct { int key; } Item;\n"
      "__attribute__((overloadable)) Item min(Item a, Item b) { return min(a.key, b.key) == a.key ? a : b; "
      "}\n"
      "kernel void k(global Item* items) { items[0] = min(items[1], items[2]); }");
}

TEST(Build, SurvivesAStackOverflowInClangAndRestoresTheHandlers) {
  struct sigaction before = {};
  sigaction(SIGSEGV, nullptr, &before);
  EXPECT_THAT(failure_of(try_build("int f(int x) { return " + std::string(1'000'000, '!') + "x; }")),
              HasSubstr("the compiler crashed"));
  built("kernel void k(void) {}");
  struct sigaction after = {};
  sigaction(SIGSEGV, nullptr, &after);
  EXPECT_EQ(after.sa_handler, before.sa_handler);
}

TEST(Build, RunsOnManyThreadsAtOnce) {
  std::vector<std::future<KernelModule>> builds(4);
  for (auto& each : builds)
    each = std::async(std::launch::async,
                      [] { return built("kernel void k(global float* x) { *x = sin(*x); }"); });
  const std::string first = builds[0].get().bitcode;
  for (auto& each : std::span(builds).subspan(1)) EXPECT_EQ(each.get().bitcode, first);
}

TEST(Link, JoinsUnitsAndLibraries) {
  const KernelModule library = module_of(
      link(std::array{compiled("int4 fetch(image2d_t image) { return read_imagei(image, (int2)0); }"),
                      compiled("kernel void callee(global int* x) { *x = 1; }")},
           LinkOutput::library));
  const KernelModule program = module_of(link_all(
      {compiled("int4 fetch(image2d_t); kernel void callee(global int*);\n"
                "kernel void caller(image2d_t image, global int* x) { callee(x + fetch(image).x); }"),
       library}));
  ASSERT_EQ(program.kernels.size(), 2);
  EXPECT_EQ(program.kernels[0].parameters[0].element.scalars.at(0).type, ScalarType::i32);
  EXPECT_THAT(Ir(program).text(), HasSubstr("call void @callee("));
}

TEST(Link, NamesWhatIsUndefinedAndWhereItIsUsed) {
  EXPECT_EQ(failure_of(try_build("int absent(int);\nextern constant int table[4];\n"
                                 "kernel void k(global int* x) {\n  *x = absent(1);\n  *x = table[2];\n}")),
            "test.cl:4:8: error: the function `absent` is used here, but is defined nowhere in the program\n"
            "test.cl:5:8: error: the variable `table` is used here, but is defined nowhere in the program\n");
}

TEST(Link, AProgramCannotCallTheEnginesIntrinsics) {
  EXPECT_THAT(failure_of(try_build("void __gridsan_query(void); kernel void k(void) { __gridsan_query(); }")),
              HasSubstr("`__gridsan_query`"));
}

TEST(Link, IgnoresWhatNoKernelReaches) { built("int absent(void); int unused(void) { return absent(); }"); }

TEST(Link, RefusesTwoDefinitions) {
  const KernelModule unit = compiled("kernel void twice(void) {}");
  EXPECT_THAT(failure_of(link_all({unit, unit})), HasSubstr("'twice': symbol multiply defined"));
}

TEST(Link, RefusesACallThatDoesNotMatchTheDefinition) {
  EXPECT_THAT(failure_of(link_all({compiled("int f(int x) { return x; }"),
                                   compiled("int f(float);\nkernel void k(void) { f(1); }")})),
              HasSubstr("test.cl:2:23: error: `f` is called here with other types"));
}

TEST(Link, RefusesWhatIsNoProgram) {
  EXPECT_THAT(failure_of(link_all({})), HasSubstr("nothing to link"));
  EXPECT_THAT(failure_of(link_all({{.bitcode = "garbage"}})), HasSubstr("not a compiled program"));
}

TEST(Link, NonUniformGroupsNeedEveryUnitsConsent) {
  const KernelModule kernel = compiled("kernel void k(void) {}", "-cl-std=CL2.0");
  const auto allows_with = [&](const std::string& options) {
    return module_of(link_all({kernel, compiled("", options)})).kernels.at(0).allows_non_uniform_groups;
  };
  EXPECT_TRUE(allows_with("-cl-std=CL3.0"));
  EXPECT_FALSE(allows_with("-cl-std=CL1.2"));
}

}  // namespace
}  // namespace gridsan::opencl
