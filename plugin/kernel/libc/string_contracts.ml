open Libc_entry

let sprintf = Printf.sprintf
let bytes p = sprintf "(char *)%s + (0 .. n - 1)" p
let writable p = sprintf {|requires valid_%s: \valid(%s)|} p (bytes p)
let readable p = sprintf {|requires valid_%s: \valid_read(%s)|} p (bytes p)
let initialised p = sprintf {|requires initialization_%s: \initialized(%s)|} p (bytes p)
let returns p = [ sprintf {|assigns \result \from %s|} p; sprintf {|ensures \result == %s|} p ]

let memory =
  let copy =
    [ writable "dest"; readable "src"; {|assigns ((char *)dest)[0 .. n - 1] \from ((char *)src)[0 .. n - 1]|} ]
    @ returns "dest"
  in
  own "memcpy" "dest src n"
    (copy @ [ sprintf {|requires separation: \separated(%s, %s)|} (bytes "dest") (bytes "src") ])
  @ own "memmove" "dest src n" copy
  @ own "memset" "dest c n" ([ writable "dest"; {|assigns ((char *)dest)[0 .. n - 1] \from c|} ] @ returns "dest")
  @ own "memcmp" "s1 s2 n"
    [
      readable "s1";
      readable "s2";
      initialised "s1";
      initialised "s2";
      {|assigns \result \from indirect:((char *)s1)[0 .. n - 1], indirect:((char *)s2)[0 .. n - 1]|};
    ]
  @ own "memchr" "src c n"
    [
      readable "src";
      initialised "src";
      {|assigns \result \from src, indirect:c, indirect:((char *)src)[0 .. n - 1]|};
    ]

let bounded_string s = sprintf "requires valid_string_%s: valid_read_nstring(%s, n)" s s

(* Eva reads the subset, and WP the rest. *)
let points_into s ~upto =
  sprintf {|\subset(\result, %s + (0 ..)) && \base_addr(\result) == \base_addr(%s) && 0 <= \result - %s <= %s|} s s s
    upto
  ^ sprintf {| && valid_read_string(\result) && strlen(\result) == strlen(%s) - (\result - %s)|} s s

let finds_character ~none_in =
  [
    string "s";
    {|assigns \result \from s, indirect:s[0 ..], indirect:c|};
    sprintf {|ensures \result == \null || (%s && *\result == (char)c)|} (points_into "s" ~upto:"strlen(s)");
    {|ensures \result == \null <==> !strchr(s, c)|};
    sprintf {|ensures \result != \null ==> \forall integer k; %s ==> s[k] != (char)c|} none_in;
  ]

let queries =
  let two = [ string "s1"; string "s2"; result_from "s1[0..] s2[0..]" ] in
  let two_bounded = [ bounded_string "s1"; bounded_string "s2"; result_from "s1[0..n-1] s2[0..n-1] n" ] in
  let span ~within ~stop =
    two
    @ [
      {|ensures 0 <= \result <= strlen(s1)|};
      sprintf {|ensures \forall integer k; 0 <= k < \result ==> %sstrchr(s2, s1[k])|} within;
      sprintf {|ensures \result < strlen(s1) ==> %sstrchr(s2, s1[\result])|} stop;
    ]
  in
  let search found =
    [
      string "s1";
      string "s2";
      {|assigns \result \from s1, indirect:s1[0 ..], indirect:s2[0 ..]|};
      sprintf {|ensures \result == \null || (%s)|} found;
    ]
  in
  own "strlen" "s" [ string "s"; result_from "s[0..]"; {|ensures \result == strlen(s)|} ]
  @ own "strnlen" "s n"
    [
      bounded_string "s";
      result_from "s[0..n-1] n";
      {|ensures \result <= n|};
      {|ensures \forall integer k; 0 <= k < \result ==> s[k] != 0|};
      {|ensures \result == n || (s[\result] == 0 && \result == strlen(s))|};
    ]
  @ own "strcmp" "s1 s2" (two @ [ {|ensures \result == strcmp(s1, s2)|} ])
  @ own "strncmp" "s1 s2 n" (two_bounded @ [ {|ensures \result == strncmp(s1, s2, n)|} ])
  @ own "strcasecmp" "s1 s2" two @ own "strncasecmp" "s1 s2 n" two_bounded
  @ own "strchr" "s c" (finds_character ~none_in:{|0 <= k < \result - s|})
  @ own "strrchr" "s c" (finds_character ~none_in:{|\result - s < k <= strlen(s)|})
  @ own "strspn" "s1 s2" (span ~within:"" ~stop:"!")
  @ own "strcspn" "s1 s2" (span ~within:"!" ~stop:"")
  @ own "strpbrk" "s1 s2" (search (points_into "s1" ~upto:"strlen(s1) - 1" ^ {| && strchr(s2, *\result)|}))
  @ own "strstr" "s1 s2"
    (search
       (points_into "s1" ~upto:"strlen(s1) - strlen(s2)"
        ^ {| && \forall integer k; 0 <= k < strlen(s2) ==> \result[k] == s2[k]|}))
  @ own ~errno:true "strerror" "code"
    [ {|assigns \result \from ADDRESS_OF_strerror, indirect:code|}; {|ensures valid_read_string(\result)|} ]

(* [count] characters of [src] and a terminator go to [dest], from the index [at]. Both are read before the call. *)
let appended ~at ~count =
  let length = sprintf {|\old(%s + %s)|} at count in
  sprintf {|\initialized(dest + (0 .. %s)) && dest[%s] == 0 && strlen(dest) == %s|} length length length
  ^ sprintf {| && \forall integer k; 0 <= k < \old(%s) ==> dest[\old(%s) + k] == \old(src[k])|} count at

let room last = sprintf {|requires room_string: \valid(dest + (0 .. %s))|} last
let apart last = sprintf {|\separated(dest + (0 .. %s), src + (0 .. strlen(src)))|} last
let written range = sprintf {|assigns dest[%s] \from src[0 ..]|} range
let extensible = "requires valid_string_dest: valid_string(dest)"

let copies =
  let apart_bounded last =
    sprintf
      {|requires separation: \separated(dest + (0 .. %s), src + (0 .. n - 1)) || (valid_read_string(src) && %s)|} last
      (apart last)
  in
  let sized = [ string "src"; room "n - 1"; "requires separation: " ^ apart "n - 1"; result_from "src[0..] n" ] in
  let both = "strlen(dest) + strlen(src)" and taken = {|(0 <= strlen(src) < n ? strlen(src) : n)|} in
  own "strcpy" "dest src"
    ([
      string "src";
      room "strlen(src)";
      "requires separation: " ^ apart "strlen(src)";
      written "0 .. strlen(src)";
      "ensures " ^ appended ~at:"0" ~count:"strlen(src)";
      {|ensures strlen(src) == \old(strlen(src)) && strcmp(dest, src) == 0|};
    ]
      @ returns "dest")
  @ own "strncpy" "dest src n"
    ([
      bounded_string "src";
      room "n - 1";
      apart_bounded "n - 1";
      {|assigns dest[0 .. n - 1] \from src[0 .. n - 1]|};
      {|ensures \initialized(dest + (0 .. n - 1))|};
      {|ensures \forall integer k; 0 <= k < n && k < \old(strlen(src)) ==> dest[k] == \old(src[k])|};
      {|ensures \forall integer k; 0 <= \old(strlen(src)) <= k < n ==> dest[k] == 0|};
      {|ensures 0 <= \old(strlen(src)) < n ==> strlen(dest) == \old(strlen(src))|};
    ]
      @ returns "dest")
  @ own "strcat" "dest src"
    ([
      string "src";
      extensible;
      room both;
      "requires separation: " ^ apart both;
      written ("strlen(dest) .. " ^ both);
      "ensures " ^ appended ~at:"strlen(dest)" ~count:"strlen(src)";
    ]
      @ returns "dest")
  @ own "strncat" "dest src n"
    ([
      bounded_string "src";
      extensible;
      sprintf
        {|requires room_string: \valid(dest + (0 .. strlen(dest) + n))
                || (valid_read_string(src) && \valid(dest + (0 .. %s)))|}
        both;
      apart_bounded ("strlen(dest) + " ^ taken);
      written ("strlen(dest) .. strlen(dest) + " ^ taken);
      "ensures " ^ appended ~at:"strlen(dest)" ~count:taken;
    ]
      @ returns "dest")
  @ own "strlcpy" "dest src n"
    (sized
     @ [
       written "0 .. n - 1";
       {|ensures \result == \old(strlen(src))|};
       "ensures n > 0 ==> " ^ appended ~at:"0" ~count:{|\min(strlen(src), n - 1)|};
     ])
  @ own "strlcat" "dest src n"
    (sized
     @ [
       extensible;
       written "strlen(dest) .. n - 1";
       {|ensures \result == \old(\min(strlen(dest), n) + strlen(src))|};
       {|ensures \old(strlen(dest)) < n ==> |}
       ^ appended ~at:"strlen(dest)" ~count:{|\min(strlen(src), n - 1 - strlen(dest))|};
     ])
  @ own ~errno:true "strdup" "s"
    [
      string "s";
      {|allocates \result|};
      result_from "s[0..]";
      {|ensures \result == \null || \fresh(\result, \old(strlen(s)) + 1)|};
      {|ensures \result == \null || (valid_string(\result) && strlen(\result) == \old(strlen(s))
          && \initialized(\result + (0 .. \old(strlen(s))))
          && \forall integer k; 0 <= k <= \old(strlen(s)) ==> \result[k] == \old(s[k]))|};
    ]

let tokens =
  let within p text =
    sprintf {|\subset(%s, \old(%s) + (0 ..)) && \base_addr(%s) == \base_addr(\old(%s))|} p text p text
    ^ sprintf {| && 0 <= %s - \old(%s) <= \old(strlen(%s)) && valid_string(%s)|} p text text p
    ^ sprintf {| && (%s - \old(%s)) + strlen(%s) <= \old(strlen(%s))|} p text p text
  in
  (* Only delimiters are overwritten, so the terminator stays. *)
  let cut ?(only = {|\true|}) text =
    sprintf {|assigns (%s)[0 .. (%s ? strlen(%s) - 1 : -1)] \from (%s)[0 ..], indirect:delim[0 ..]|} text only text
      text
  in
  let scan name test text =
    [
      sprintf "behavior %s: assumes %s" name test;
      sprintf "requires valid_string_%s: valid_string(%s)" name text;
      cut text;
      sprintf {|assigns \result, __fc_strtok_ptr \from %s, indirect:delim[0 ..]|} text;
      sprintf {|ensures \result == \null || (%s)|} (within {|\result|} text);
      "ensures " ^ within "__fc_strtok_ptr" text;
    ]
  in
  own "strsep" "rest delim"
    [
      {|requires valid_rest: \valid(rest)|};
      {|requires valid_string_rest: *rest == \null || valid_string(*rest)|};
      {|requires separation: \separated(rest, delim)|};
      string "delim";
      cut ~only:{|*rest != \null|} "*rest";
      {|assigns \result, *rest \from *rest, indirect:delim[0 ..]|};
      {|ensures \result == \old(*rest)|};
      {|ensures \result == \null || (valid_string(\result) && strlen(\result) <= \old(strlen(*rest)))|};
      sprintf {|ensures *rest == \null || (\result != \null && *rest != \result && %s)|} (within "*rest" "*rest");
    ]
  @ own "strtok" "s delim"
    ([
      string "delim";
      cut ~only:{|s != \null|} "s";
      cut ~only:{|s == \null|} "__fc_strtok_ptr";
      {|assigns \result, __fc_strtok_ptr \from s, __fc_strtok_ptr, indirect:delim[0 ..]|};
    ]
      @ scan "first" {|s != \null|} "s"
      @ scan "next" {|s == \null|} "__fc_strtok_ptr"
      @ [ "complete behaviors first, next"; "disjoint behaviors first, next" ])

(* Beyond ASCII, the locale decides. *)
let characters =
  let domain = [ "requires c_uchar_or_eof: -1 <= c <= 255"; result_from "c" ] in
  let test ?(known = "c <= 127") name members =
    own name "c"
      (domain
       @ [
         sprintf {|ensures (%s) ==> (\result < 0 || \result > 0)|} members;
         sprintf {|ensures %s && !(%s) ==> \result == 0|} known members;
       ])
  in
  let convert name members shift =
    own name "c"
      (domain
       @ [
         {|ensures -1 <= \result <= 255 && (c >= 0 ==> \result >= 0)|};
         sprintf {|ensures %s ==> \result == c %s|} members shift;
         sprintf {|ensures c <= 127 && !(%s) ==> \result == c|} members;
       ])
  in
  let digit = "'0' <= c <= '9'" and lower = "'a' <= c <= 'z'" and upper = "'A' <= c <= 'Z'" in
  let any = String.concat " || " in
  List.concat
    [
      test ~known:{|\true|} "isdigit" digit;
      test ~known:{|\true|} "isxdigit" (any [ digit; "'a' <= c <= 'f'"; "'A' <= c <= 'F'" ]);
      test "islower" lower;
      test "isupper" upper;
      test "isalpha" (any [ lower; upper ]);
      test "isalnum" (any [ digit; lower; upper ]);
      test "isblank" "c == 9 || c == 32";
      test "isspace" "9 <= c <= 13 || c == 32";
      test "iscntrl" "0 <= c <= 31 || c == 127";
      test "isgraph" "33 <= c <= 126";
      test "isprint" "32 <= c <= 126";
      test "ispunct" "33 <= c <= 47 || 58 <= c <= 64 || 91 <= c <= 96 || 123 <= c <= 126";
      convert "tolower" upper "+ 32";
      convert "toupper" lower "- 32";
    ]

let entries = memory @ queries @ copies @ tokens @ characters
