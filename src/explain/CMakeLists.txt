gridsan_layer(explain USES core LINKS nlohmann_json::nlohmann_json)
