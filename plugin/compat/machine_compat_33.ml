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

let select ~dir ~base layout =
  let changes = changes layout and file = Filename.concat dir "machdep.yaml" in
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
let mend _ = []
