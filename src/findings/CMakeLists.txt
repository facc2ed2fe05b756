gridsan_layer(findings USES support LINKS nlohmann_json::nlohmann_json ${RE2_LIBRARY})
