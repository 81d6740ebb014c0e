open Libc_entry

let sprintf = Printf.sprintf

let arithmetic (absolute, divide, least) =
  own absolute "x"
    [ "requires abs_representable: x > " ^ least; result_from "x"; {|ensures \result == (x < 0 ? -x : x)|} ]
  @ own divide "x y"
    [
      "requires denom_nonzero: y != 0";
      sprintf "requires no_overflow: x > %s || y != -1" least;
      result_from "x y";
      {|ensures \result.quot == x / y && \result.rem == x % y|};
    ]

let conversions =
  let stops =
    optional_output "end" ~from:"s, indirect:s[0 ..]"
      ~frame:[ result_from "s[0..]" ]
      [
        {|ensures \subset(*end, s + (0 ..)) && \base_addr(*end) == \base_addr(s) && 0 <= *end - s <= strlen(s)|};
        {|ensures valid_read_string(*end) && strlen(*end) == strlen(s) - (*end - s)|};
      ]
  in
  own ~errno:true "atoi atol atoll atof" "s" [ string "s"; result_from "s[0..]" ]
  @ own ~errno:true "strtol strtoll strtoul strtoull strtoimax strtoumax" "s end base"
    (string "s" :: "requires base_range: base == 0 || 2 <= base <= 36" :: stops)
  @ own ~errno:true "strtod strtof" "s end" (string "s" :: stops)

let multibyte name =
  own ~errno:true name "dest src n"
    [
      (if name = "mbstowcs" then string "src" else "requires valid_string_src: valid_read_wstring(src)");
      {|requires room: dest == \null || \valid(dest + (0 .. n - 1))|};
      {|requires separation: dest == \null || \separated(dest + (0 .. n - 1), src)|};
      {|assigns dest[0 .. (dest == \null ? -1 : n - 1)] \from src[0 ..]|};
      result_from "src[0..] n";
      {|ensures dest == \null || \result <= n || \result == SIZE_MAX|};
    ]

let environment =
  own "getenv" "name"
    [
      string "name";
      {|assigns \result \from __fc_env[0 ..], indirect:name[0 ..]|};
      {|ensures \result == \null || valid_read_string(\result)|};
    ]
  @ own ~errno:true "time" "out"
    (optional_output "out" ~from:"__fc_time" ~frame:[ result_from "__fc_time" ] [ {|ensures *out == \result|} ])
  @ own "clock" "" [ result_from "" ]

let byte_swap names bytes =
  let byte k = sprintf "x / %s %% 256 * %s" (Z.to_string (Z.pow (Z.of_int 256) k)) in
  let moved k = byte k (Z.to_string (Z.pow (Z.of_int 256) (bytes - 1 - k))) in
  own names "x" [ result_from "x"; {|ensures \result == |} ^ String.concat " + " (List.init bytes moved) ]

let bit_counts =
  let sized name = sprintf "__builtin_%s __builtin_%sl __builtin_%sll" name name name in
  own
    (sized "clz" ^ " " ^ sized "ctz")
    "x"
    [ "requires x_nonzero: x != 0"; result_from "x"; {|ensures 0 <= \result < 8 * sizeof(x)|} ]
  @ own (sized "popcount") "x"
    [ result_from "x"; {|ensures 0 <= \result <= 8 * sizeof(x) && (\result == 0 <==> x == 0)|} ]

let intervals =
  List.map (sprintf "Frama_C_%s_interval")
    [
      "char";
      "unsigned_char";
      "short";
      "unsigned_short";
      "int";
      "unsigned_int";
      "long";
      "unsigned_long";
      "long_long";
      "unsigned_long_long";
      "size_t";
      "float";
      "double";
    ]

let entries =
  List.concat_map arithmetic
    [ ("abs", "div", "INT_MIN"); ("labs", "ldiv", "LONG_MIN"); ("llabs", "lldiv", "LLONG_MIN") ]
  @ conversions @ multibyte "mbstowcs" @ environment
  @ own "htons ntohs htonl ntohl" "x" [ result_from "x" ]
  @ byte_swap "__builtin_bswap16" 2 @ byte_swap "__builtin_bswap32" 4 @ byte_swap "__builtin_bswap64" 8 @ bit_counts
  @ listed Stock "rand srand exit _Exit abort __FC_assert"
  @ listed Stock "Frama_C_interval Frama_C_interval_split Frama_C_nondet Frama_C_make_unknown Frama_C_abort"
  @ listed Stock (String.concat " " intervals)
  @ listed Allocator "malloc calloc realloc free __fc_vla_alloc __fc_vla_free"
