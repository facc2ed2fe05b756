// Libraries, with their options; functions, with their constants.
#include "api/metal/library.hpp"

#include <algorithm>
#include <atomic>

#include "api/metal/bundle.hpp"
#include "support/files.hpp"

using namespace gridsan;
using namespace gridsan::metal;

NSErrorDomain const MTLLibraryErrorDomain = @"MTLLibraryErrorDomain";

namespace {

/// The types of two, three and four lanes follow each of these.
struct ScalarDataType {
  MTLDataType type;
  std::string_view name;
  std::size_t size;
};

constexpr ScalarDataType scalar_types[] = {
    {MTLDataTypeFloat, "float", 4},   {MTLDataTypeHalf, "half", 2},   {MTLDataTypeBFloat, "bfloat", 2},
    {MTLDataTypeInt, "int", 4},       {MTLDataTypeUInt, "uint", 4},   {MTLDataTypeShort, "short", 2},
    {MTLDataTypeUShort, "ushort", 2}, {MTLDataTypeChar, "char", 1},   {MTLDataTypeUChar, "uchar", 1},
    {MTLDataTypeLong, "long", 8},     {MTLDataTypeULong, "ulong", 8}, {MTLDataTypeBool, "bool", 1},
};

struct DataType {
  MTLDataType type;
  std::string name;
  std::size_t size;
  std::size_t stride;
};

const std::vector<DataType>& data_types() {
  static const auto& types = *[] {
    auto* const all = new std::vector<DataType>;
    for (const auto& [first, name, size] : scalar_types)
      for (std::size_t lanes = 1; lanes <= 4; ++lanes)
        all->push_back({static_cast<MTLDataType>(first + lanes - 1),
                        lanes == 1 ? std::string(name) : fmt::format("{}{}", name, lanes), size * lanes,
                        size * (lanes == 3 ? 4 : lanes)});
    return all;
  }();
  return types;
}

const DataType& data_type(MTLDataType type) {
  const auto found = std::ranges::find(data_types(), type, &DataType::type);
  require(found != data_types().end(), "a function constant must be a scalar or a vector");
  return *found;
}

struct GivenConstant {
  std::string type_name;
  std::string bytes;
};

GivenConstant read_constant(const void* value, MTLDataType type, std::size_t element = 0) {
  require(value != nullptr, "the pointer to the value is null");
  const DataType& known = data_type(type);
  return {known.name, {static_cast<const char*>(value) + element * known.stride, known.size}};
}

std::vector<std::string> words_for(MTLCompileOptions* options) {
  std::vector<std::string> words;
  NSDictionary<NSString*, NSObject*>* const macros = options.preprocessorMacros;
  for (NSString* name in macros)
    words.push_back(fmt::format("-D{}={}", text_of(name), text_of(macros[name].description)));
  if (const NSUInteger version = options.languageVersion; version != 0)
    words.push_back(fmt::format("-std=metal{}.{}", version >> 16U, version & 0xffffU));
  return words;
}

}  // namespace

void metal::fail_to_compile(NSError* __autoreleasing* error, const std::string& log) {
  write_all(STDERR_FILENO, fmt::format("gridsan: {} failed:\n{}", call_name(), log));
  fail_with(error, MTLLibraryErrorCompileFailure, log);
}

@implementation MTLCompileOptions

- (instancetype)init {
  _mathMode = MTLMathModeFast;
  return self;
}

- (BOOL)fastMathEnabled {
  return _mathMode == MTLMathModeFast;
}
- (void)setFastMathEnabled:(BOOL)enabled {
  _mathMode = enabled ? MTLMathModeFast : MTLMathModeSafe;
}

@end

@implementation MTLFunctionConstantValues {
  std::map<NSUInteger, GivenConstant> by_index_;
  std::map<std::string, GivenConstant> by_name_;
}

- (void)setConstantValue:(const void*)value type:(MTLDataType)type atIndex:(NSUInteger)index {
  api_call(_cmd, [&] { by_index_[index] = read_constant(value, type); });
}

- (void)setConstantValues:(const void*)values type:(MTLDataType)type withRange:(NSRange)range {
  api_call(_cmd, [&] {
    for (NSUInteger each = 0; each < range.length; ++each)
      by_index_[range.location + each] = read_constant(values, type, each);
  });
}

- (void)setConstantValue:(const void*)value type:(MTLDataType)type withName:(NSString*)name {
  api_call(_cmd, [&] { by_name_[text_of(name)] = read_constant(value, type); });
}

- (void)reset {
  by_index_.clear();
  by_name_.clear();
}

- (id)copyWithZone:(NSZone*)zone {
  MTLFunctionConstantValues* const copy = [MTLFunctionConstantValues new];
  copy->by_index_ = by_index_;
  copy->by_name_ = by_name_;
  return copy;
}

/// Null if it has none. A value that is given by name comes before one that is given by index.
- (const GivenConstant*)valueOf:(const FunctionConstant&)constant {
  if (const auto named = by_name_.find(constant.name); named != by_name_.end()) return &named->second;
  const auto indexed = by_index_.find(constant.index);
  return indexed != by_index_.end() ? &indexed->second : nullptr;
}

@end

@implementation MTLFunctionConstant

- (instancetype)initWithConstant:(const FunctionConstant&)constant {
  const auto known = std::ranges::find(data_types(), constant.type_name, &DataType::name);
  _name = string_from(constant.name);
  _type = known != data_types().end() ? known->type : MTLDataTypeNone;
  _index = constant.index;
  _required = constant.is_required;
  return self;
}

@end

@implementation MTLFunctionDescriptor

+ (MTLFunctionDescriptor*)functionDescriptor {
  return [self new];
}

@end

@implementation MTLFunction

- (MTLFunctionType)functionType {
  static constexpr std::array by_stage{
      MTLFunctionTypeKernel,       MTLFunctionTypeVertex, MTLFunctionTypeFragment, MTLFunctionTypeVisible,
      MTLFunctionTypeIntersection, MTLFunctionTypeMesh,   MTLFunctionTypeObject};
  return by_stage[static_cast<std::size_t>(function_.stage)];
}

- (NSDictionary<NSString*, MTLFunctionConstant*>*)functionConstantsDictionary {
  return api_call(_cmd, [&] {
    NSMutableDictionary* const constants = [NSMutableDictionary new];
    for (const FunctionConstant& constant : library_->constants_of(function_.name))
      constants[string_from(constant.name)] = [[MTLFunctionConstant alloc] initWithConstant:constant];
    return constants;
  });
}

- (void)specialize:(MTLFunctionConstantValues*)values error:(NSError**)error {
  constants_.emplace();
  for (const FunctionConstant& constant : library_->constants_of(function_.name)) {
    const GivenConstant* const given = [values valueOf:constant];
    if (given == nullptr) continue;
    if (given->type_name != constant.type_name) {
      const std::string message =
          fmt::format("the function constant `{}` is of the type {}, but its value is of the type {}",
                      constant.name, constant.type_name, given->type_name);
      report({.message = message, .help = "pass the MTLDataType of the constant as the source declares it"});
      fail_with(error, MTLLibraryErrorCompileFailure, message);
    }
    (*constants_)[constant.index] = given->bytes;
  }
}

@end

@implementation MTLLibrary {
  std::vector<std::shared_ptr<const Library>> files_;
}

- (void)add:(Source)source error:(NSError**)error {
  files_.push_back(std::make_shared<const Library>(std::move(source)));
  if (!files_.back()->is_valid()) fail_to_compile(error, files_.back()->log());
}

- (instancetype)initWithSource:(NSString*)source options:(MTLCompileOptions*)options error:(NSError**)error {
  static std::atomic<unsigned> count = 0;
  const std::string text = text_of(checked<NSString>(source, "the source"));
  [self add:Source{.name = fmt::format("<library {}>", ++count), .text = text, .options = words_for(options)}
      error:error];
  return self;
}

- (instancetype)initWithPath:(const std::string&)path error:(NSError**)error {
  const std::vector<std::string> files = path.ends_with(".metal") ? std::vector{path} : bundled_files();
  if (files.empty()) {
    report_unsupported(
        path.empty() ? "a default library without its sources" : "a compiled library without its sources",
        "name the .metal files after the program's own: `gridsan run main.m kernels.metal`");
    fail_with(error, MTLLibraryErrorFileNotFound, "gridsan was given no .metal file");
  }
  for (const std::string& file : files) {
    const std::optional<std::string> text = contents_of(string_from(file), nullptr);
    if (!text) fail_with(error, MTLLibraryErrorFileNotFound, fmt::format("`{}` cannot be read", file));
    [self add:Source{.name = file, .text = *text, .options = bundled_options()} error:error];
  }
  return self;
}

- (NSArray<NSString*>*)functionNames {
  NSMutableArray<NSString*>* const names = [NSMutableArray new];
  for (const auto& file : files_)
    for (const Function& function : file->functions()) [names addObject:string_from(function.name)];
  return names;
}

- (MTLFunction*)newFunctionNamed:(NSString*)name error:(NSError**)error {
  const std::string wanted = text_of(checked<NSString>(name, "the name"));
  for (const auto& file : files_) {
    const auto found = std::ranges::find(file->functions(), wanted, &Function::name);
    if (found == file->functions().end()) continue;
    MTLFunction* const function = [MTLFunction new];
    function->library_ = file;
    function->function_ = *found;
    function.name = name;
    return function;
  }
  fail_with(error, MTLLibraryErrorFunctionNotFound, fmt::format("the library has no function `{}`", wanted));
}

- (id<MTLFunction>)newFunctionWithName:(NSString*)name {
  return api_call(_cmd, [&] { return [self newFunctionNamed:name error:nullptr]; });
}

- (id<MTLFunction>)newFunctionWithName:(NSString*)name
                        constantValues:(MTLFunctionConstantValues*)values
                                 error:(NSError* __autoreleasing*)error {
  return api_call(_cmd, [&] {
    MTLFunction* const function = [self newFunctionNamed:name error:error];
    [function specialize:values error:error];
    return function;
  });
}

- (void)newFunctionWithName:(NSString*)name
             constantValues:(MTLFunctionConstantValues*)values
          completionHandler:(void (^)(id<MTLFunction>, NSError*))handler {
  NSError* error = nil;
  const id<MTLFunction> function = [self newFunctionWithName:name constantValues:values error:&error];
  dispatch_async(dispatch_get_global_queue(0, 0), ^{
    handler(function, error);
  });
}

- (id<MTLFunction>)newFunctionWithDescriptor:(MTLFunctionDescriptor*)descriptor error:(NSError**)error {
  auto* const function = static_cast<MTLFunction*>([self newFunctionWithName:descriptor.name
                                                              constantValues:descriptor.constantValues
                                                                       error:error]);
  if (descriptor.specializedName != nil) function.name = descriptor.specializedName;
  return function;
}

@end
