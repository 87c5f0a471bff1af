from nfogen.grf.pure_codec import encode_sheet as encode_sheet
from nfogen.grf.pure_codec import unchunk as unchunk
from nfogen.grf.pure_codec import unpack as unpack
