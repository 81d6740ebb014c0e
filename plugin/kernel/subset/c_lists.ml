open Cabs

let words = String.split_on_char ' '

(* These change nothing that a C program can see, or only what is diagnosed. *)
let inert_attributes =
  words
    "always_inline artificial cdecl cold common deprecated designated_init error externally_visible fallthrough \
     fastcall flatten format format_arg hot leaf no_instrument_function no_sanitize no_sanitize_address \
     no_stack_protector noclone nocommon noinline noipa nonstring noplt nothrow retain section sentinel stdcall \
     thread tls_model unavailable unused used visibility warn_unused_result warning"

let modelled_attributes = words "aligned noreturn packed"

(* [Attributes] reports these where they matter. *)
let reported_attributes =
  words "alias cleanup const constructor destructor ifunc nonnull pure returns_nonnull weak weakref"

let modelled_builtins =
  words
    "__builtin_expect __builtin_offsetof __builtin_unreachable __builtin_va_arg __builtin_va_copy __builtin_va_end \
     __builtin_va_start"

(* Frama-C leaves these as calls, and they are judged as any function with no body is. *)
let called_builtins =
  words
    "__builtin_abort __builtin_bswap16 __builtin_bswap32 __builtin_bswap64 __builtin_clz __builtin_clzl \
     __builtin_clzll __builtin_ctz __builtin_ctzl __builtin_ctzll __builtin_popcount __builtin_popcountl \
     __builtin_popcountll __builtin_trap"

let pragmas = words "clang_diagnostic endregion mark message once pack region warning"
let gcc_pragmas = words "diagnostic ivdep poison pop_options push_options system_header unroll visibility warning"
let is_optimisation_level text = List.mem text (List.concat_map (fun o -> [ o; "-" ^ o ]) (words "O0 O1 O2 O3 Os Og"))
let without_underscores name = Str.global_replace (Str.regexp "^_+\\|_+$") "" name

(* The parser's own spellings of qualifiers, assembler names and annotations. *)
let is_syntax name =
  List.mem name (words "const volatile restrict static ghost asm aconst dummy fc_ghost_else")
  || Basics.starts_with ~prefix:"/*" name

let is_listed name args =
  let name = without_underscores name in
  match (name, args) with
  | "optimize", [ { expr_node = CONSTANT (CONST_STRING level); _ } ] -> is_optimisation_level level
  | _ -> is_syntax name || List.exists (List.mem name) [ inert_attributes; modelled_attributes; reported_attributes ]

let unlisted_attributes (name, args) =
  let unlisted name args = if is_listed name args then [] else [ without_underscores name ] in
  let inner e =
    match e.expr_node with
    | NOTHING -> []
    | VARIABLE name -> unlisted name []
    | CALL ({ expr_node = VARIABLE name; _ }, args, _) -> unlisted name args
    | _ -> [ C_syntax.show e ]
  in
  match name with
  | "__attribute__" | "__declspec" -> List.concat_map inner args
  | _ -> unlisted name args

let sets_layout = function
  | SpecAttr (_, args) ->
    let words = List.concat_map (fun e -> C_syntax.identifiers (C_syntax.show e)) args in
    List.filter (fun name -> List.mem name (List.map without_underscores words)) [ "packed"; "aligned" ]
  | _ -> []

let defines_tag = function
  | SpecType (Tstruct (_, Some _, _) | Tunion (_, Some _, _) | Tenum (_, Some _, _)) -> true
  | _ -> false

(* Without the attributes that directly follow a closing brace, which are that type's. *)
let rec elsewhere = function
  | tag :: SpecAttr _ :: rest when defines_tag tag -> elsewhere (tag :: rest)
  | first :: rest -> sets_layout first @ elsewhere rest
  | [] -> []

let misplaces_layout specifier = List.exists defines_tag specifier && elsewhere specifier <> []

let aligns_enumeration specifier =
  let attribute it = SpecAttr it in
  let has_it own = List.mem "aligned" (List.concat_map sets_layout (specifier @ List.map attribute own)) in
  List.exists (function SpecType (Tenum (_, Some _, own)) -> has_it own | _ -> false) specifier

let member_misplaces_layout = function
  | FIELD (specifier, members) ->
    let is_derived ((_, declarator, _, _), _) = not (C_syntax.is_name declarator) in
    List.exists (fun name -> name = "packed" || List.exists is_derived members) (elsewhere specifier)
  | _ -> false

let declares_no_member = function
  | FIELD (specifier, [ ((name, JUSTBASE, _, _), None) ]) when name = Cil.missingFieldName ->
    not (List.exists (function SpecType (Tstruct ("", _, _) | Tunion ("", _, _)) -> true | _ -> false) specifier)
  | _ -> false

let is_unlisted_builtin name =
  let is_reserved =
    List.exists (fun prefix -> Basics.starts_with ~prefix name) [ "__builtin_"; "__sync_"; "__atomic_" ]
  in
  (is_reserved && not (List.mem name modelled_builtins || List.mem name called_builtins))
  || List.mem name (words "setjmp _setjmp sigsetjmp longjmp _longjmp siglongjmp")

let pragma_words = Str.split (Str.regexp "[ \t(),\"]+")
let is_packing text = Basics.take 1 (pragma_words text) = [ "pack" ]

let is_local_pragma text =
  List.exists (Fun.flip List.mem (words "STDC acc clang loop nounroll omp unroll")) (Basics.take 1 (pragma_words text))

let is_listed_pragma text =
  match pragma_words text with
  | [] -> true
  | [ "GCC"; "optimize"; level ] -> is_optimisation_level level
  | "GCC" :: name :: _ -> List.mem name gcc_pragmas
  | "clang" :: name :: _ -> List.mem ("clang_" ^ name) pragmas
  | name :: _ -> List.mem name pragmas
