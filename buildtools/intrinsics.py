"""The C side of `tickwright.population.arrays.intrinsics`."""

MODULE = "tickwright.population.arrays.intrinsics"
FUNCTIONS = ["flags_as_bits", "store_flags", "store_set_bits"]

# For each byte, the positions of its set bits, padded to eight.
_SET_BITS = ",".join(
    str(position)
    for byte in range(256)
    for position in ([bit for bit in range(8) if byte >> bit & 1] + [0] * 8)[:8]
)

# Taking the address of the last item checks the bounds, in a build that does.
DECLARATIONS = f"""
from libc.stdint cimport uint8_t, int32_t, int64_t, uint64_t
from tickwright.engine.native cimport Int32s, UInt8s

cdef extern from *:
    '''
    static inline uint64_t tw_flags_as_bits(const uint8_t* flags) {{
        uint64_t bits = 0;
    #if defined(__AVX2__) && defined(__GNUC__)
        typedef char bytes __attribute__((vector_size(32), aligned(1), may_alias));
        for (int half = 0; half < 2; half++) {{
            bytes is_zero = (bytes)(((const bytes*)flags)[half] == (bytes){{0}});
            bits |= (uint64_t)(uint32_t)__builtin_ia32_pmovmskb256(is_zero) << 32 * half;
        }}
        return ~bits;
    #else
        const uint64_t low_seven = 0x7f7f7f7f7f7f7f7f;
        for (int eight = 0; eight < 64; eight += 8) {{
            uint64_t word = 0;
            if (PY_LITTLE_ENDIAN) memcpy(&word, flags + eight, 8);
            else for (int i = 0; i < 8; i++) word |= (uint64_t)flags[eight + i] << 8 * i;
            /* The top bit of each byte says that it is not zero. The product gathers those. */
            word = (((word & low_seven) + low_seven) | word) & ~low_seven;
            bits |= word * 0x0002040810204081 >> 56 << eight;
        }}
        return bits;
    #endif
    }}
    static inline void tw_store_flags(uint64_t bits, uint8_t* flags) {{
    #if defined(__AVX2__) && defined(__GNUC__)
        typedef char bytes __attribute__((vector_size(32), aligned(1), may_alias));
        typedef uint64_t words __attribute__((vector_size(32)));
        const uint64_t ones = 0x0101010101010101;
        const words whose = {{0, ones, 2 * ones, 3 * ones}};
        const words each = (words){{0}} + 0x8040201008040201;
        for (int half = 0; half < 2; half++) {{
            /* Each flag takes a copy of the byte that holds its bit, and tests that bit. */
            bytes copies = __builtin_ia32_pshufb256(
                (bytes)((words){{0}} + bits), (bytes)(whose + 4 * half * ones));
            ((bytes*)flags)[half] = (bytes)((copies & (bytes)each) == (bytes)each) & 1;
        }}
    #else
        for (int eight = 0; eight < 64; eight += 8) {{
            uint64_t word = (bits >> eight & 255) * 0x0101010101010101 & 0x8040201008040201;
            word = (word + 0x7f7f7f7f7f7f7f7f) >> 7 & 0x0101010101010101;
            if (PY_LITTLE_ENDIAN) memcpy(flags + eight, &word, 8);
            else for (int i = 0; i < 8; i++) flags[eight + i] = (uint8_t)(word >> 8 * i);
        }}
    #endif
    }}
    static const int32_t tw_set_bits[] = {{{_SET_BITS}}};
    static inline void tw_store_set_bits(int64_t byte, int32_t first, int32_t* rows) {{
    #ifdef __GNUC__
        typedef int32_t eight __attribute__((vector_size(32), aligned(4), may_alias));
        *(eight*)rows = ((const eight*)tw_set_bits)[byte] + first;
    #else
        for (int i = 0; i < 8; i++) rows[i] = tw_set_bits[8 * byte + i] + first;
    #endif
    }}
    '''
    int64_t tw_flags_as_bits(const uint8_t*) noexcept nogil
    void tw_store_flags(uint64_t, uint8_t*) noexcept nogil
    void tw_store_set_bits(int64_t, int32_t, int32_t*) noexcept nogil

cdef inline int64_t flags_as_bits(UInt8s flags, int64_t start) noexcept nogil:
    return tw_flags_as_bits(&flags[start + 63] - 63)

cdef inline void store_flags(uint64_t bits, UInt8s flags, int64_t start) noexcept nogil:
    tw_store_flags(bits, &flags[start + 63] - 63)

cdef inline void store_set_bits(int64_t byte, int first, Int32s rows, int64_t start) noexcept nogil:
    tw_store_set_bits(byte, first, &rows[start + 7] - 7)
"""
