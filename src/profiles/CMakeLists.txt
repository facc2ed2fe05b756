gridsan_layer(profiles USES findings abi LINKS tomlplusplus::tomlplusplus)
