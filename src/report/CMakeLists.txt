gridsan_layer(report USES profiles LINKS nlohmann_json::nlohmann_json)
set_source_files_properties(sarif_report.cpp PROPERTIES COMPILE_DEFINITIONS GRIDSAN_VERSION="${PROJECT_VERSION}")
