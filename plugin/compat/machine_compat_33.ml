type layout = {
  char_is_unsigned : bool;
  little_endian : bool;
  size_t : string;
  ptrdiff_t : string;
  wchar_t : string;
  sizeof_long_double : int;
  alignof_long_double : int;
  alignof_64_bits : int;
  alignof_largest : int;
}

let changes layout =
  let alignments =
    [
      ("alignof_longdouble", layout.alignof_long_double);
      ("alignof_longlong", layout.alignof_64_bits);
      ("alignof_double", layout.alignof_64_bits);
      ("alignof_aligned", layout.alignof_largest);
      ("alignof_max_align_t", layout.alignof_largest);
    ]
  in
  (* Only on i386 does GCC's __alignof__ exceed the alignment in a struct, and there the base has it right. *)
  let preferred =
    if layout.alignof_64_bits < 8 then [] else List.map (fun (key, n) -> ("gcc_" ^ key, n)) alignments
  in
  let numbers = (("sizeof_longdouble", layout.sizeof_long_double) :: alignments) @ preferred in
  [
    ("char_is_unsigned", string_of_bool layout.char_is_unsigned);
    ("little_endian", string_of_bool layout.little_endian);
    ("size_t", layout.size_t);
    ("ptrdiff_t", layout.ptrdiff_t);
    ("wchar_t", layout.wchar_t);
  ]
  @ List.map (fun (key, n) -> (key, string_of_int n)) numbers

let of_avr =
  let aligned =
    [ "short"; "int"; "long"; "ptr"; "float"; "longlong"; "double"; "longdouble"; "aligned"; "max_align_t" ]
  in
  [ ("sizeof_ptr", "2"); ("sizeof_double", "4"); ("intptr_t", "int"); ("uintptr_t", "unsigned int") ]
  @ List.concat_map (fun name -> [ ("alignof_" ^ name, "1"); ("gcc_alignof_" ^ name, "1") ]) aligned

let select ~dir ~base layout =
  let changes = changes layout @ if base = "gcc_x86_16" then of_avr else [] in
  let file = Filename.concat dir "machdep.yaml" in
  let change line =
    match String.split_on_char ':' line with
    | [ key; value ] when List.mem_assoc key changes && value <> " -1" -> key ^ ": " ^ List.assoc key changes
    | _ -> line
  in
  let stock = Filepath.to_string_abs (Kernel.Machdep.get_default_file base) in
  let lines = String.split_on_char '\n' (In_channel.with_open_bin stock In_channel.input_all) in
  Out_channel.with_open_bin file (fun channel -> output_string channel (String.concat "\n" (List.map change lines)));
  Kernel.Machdep.set file

let set_short_enums short = Kernel.Enums.set (if short then Kernel.Short else Kernel.Default)
let of_composite comp = Cil_const.mk_tcomp comp
let of_typedef info = Cil_const.mk_tnamed info

(* Its libc gives the type unsigned to constants that C promotes to int. *)
let mend _ =
  let define (name, value) =
    Printf.sprintf "#undef %s\n#define %s %s\n" (List.hd (String.split_on_char '(' name)) name value
  in
  let header name ~of_8 ~of_16 =
    let all macros = String.concat "" (List.map define macros) in
    (name, Printf.sprintf "#include_next <%s>\n%s#if __FC_INT_MAX > 65535\n%s#endif\n" name (all of_8) (all of_16))
  in
  [
    header "limits.h" ~of_8:[ ("UCHAR_MAX", "255") ] ~of_16:[ ("USHRT_MAX", "65535") ];
    header "stdint.h"
      ~of_8:[ ("UINT_LEAST8_MAX", "255"); ("UINT8_C(c)", "c") ]
      ~of_16:[ ("UINT_LEAST16_MAX", "65535"); ("UINT16_C(c)", "c") ];
  ]
