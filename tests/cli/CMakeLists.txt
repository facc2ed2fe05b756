gridsan_unit_tests(cli gridsan_cli)
