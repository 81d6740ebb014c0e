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

let stock = function
  | "x86_32" -> Machdeps.x86_32
  | "x86_64" -> Machdeps.x86_64
  | "gcc_x86_32" -> Machdeps.gcc_x86_32
  | "gcc_x86_64" -> Machdeps.gcc_x86_64
  | "gcc_x86_16" ->
    let sizes = { Machdeps.gcc_x86_16 with sizeof_ptr = 2; sizeof_double = 4 } in
    { sizes with alignof_short = 1; alignof_int = 1; alignof_long = 1; alignof_ptr = 1; alignof_float = 1 }
  | other -> invalid_arg other

(* Under the base's own name, which libc's headers know. *)
let select ~dir:_ ~base layout =
  File.new_machdep base
    {
      (stock base) with
      Cil_types.char_is_unsigned = layout.char_is_unsigned;
      little_endian = layout.little_endian;
      size_t = layout.size_t;
      ptrdiff_t = layout.ptrdiff_t;
      wchar_t = layout.wchar_t;
      sizeof_longdouble = layout.sizeof_long_double;
      alignof_longdouble = layout.alignof_long_double;
      alignof_longlong = layout.alignof_64_bits;
      alignof_double = layout.alignof_64_bits;
      alignof_aligned = layout.alignof_largest;
    };
  Kernel.Machdep.set base

let set_short_enums short = Kernel.Enums.set (if short then "gcc-short-enums" else "gcc-enums")
let of_composite comp = Cil_types.TComp (comp, [])
let of_typedef info = Cil_types.TNamed (info, [])

(* The ABI of PowerPC has an unsigned [char]. *)
let mend = function
  | "ppc_32" ->
    File.new_machdep "ppc_32" { Machdeps.ppc_32 with char_is_unsigned = true };
    [ ("limits.h", "#include <__fc_machdep.h>\n#define __CHAR_UNSIGNED__ 1\n#include_next <limits.h>\n") ]
  | _ -> []
