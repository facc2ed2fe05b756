// Finding classes and selectors by name.
#pragma once

#include <objc/objc.h>

GRIDSAN_EXTERN Class objc_lookUpClass(const char* name);
GRIDSAN_EXTERN Class objc_getClass(const char* name);
GRIDSAN_EXTERN Protocol* objc_getProtocol(const char* name);
GRIDSAN_EXTERN Class object_getClass(id object);
GRIDSAN_EXTERN const char* class_getName(Class type);
GRIDSAN_EXTERN Class class_getSuperclass(Class type);
/// False if the class itself has such a method already.
GRIDSAN_EXTERN BOOL class_addMethod(Class type, SEL selector, IMP method, const char* types);

GRIDSAN_EXTERN SEL sel_registerName(const char* name);
GRIDSAN_EXTERN SEL sel_getUid(const char* name);
GRIDSAN_EXTERN const char* sel_getName(SEL selector);
/// Two selectors of one name need not be one pointer.
GRIDSAN_EXTERN BOOL sel_isEqual(SEL one, SEL other);
