/* Keeps GDAL silent and off the network, since a scene from a stranger may name any file, and that file others.
 * GDAL's settings belong to the whole process, so they are made once. */
#include "module.h"

#include <cpl_http.h>
#include <cpl_string.h>
#include <cpl_vsi.h>

#include <errno.h>
#include <pthread.h>

#ifdef CNB_ADDRESS_SANITIZER
#include <sanitizer/lsan_interface.h>
#endif

/* Each block is read once, so a larger cache would only hold what is done with. */
enum { BLOCK_CACHE_BYTES = 64 << 20 };

static const char *const local_file_systems[] = {"/vsimem/", "/vsizip/", "/vsigzip/", "/vsitar/", "/vsisubfile/", NULL};
static const char *const polygon_drivers[] = {"GeoJSON", "GeoJSONSeq",  "ESRI Shapefile", "GPKG", "FlatGeobuf",
                                              "KML",     "OpenFileGDB", "Memory",         NULL};
/* These can connect by their own means, where GDAL's hooks do not see them. */
static const char *const connecting_drivers[] = {"WMS",       "WMTS",   "WCS",     "HTTP",   "PostGISRaster",
                                                 "GeoRaster", "DODS",   "netCDF",  "TileDB", "FITS",
                                                 "ECW",       "JP2ECW", "JPIPKAK", NULL};

/* libnetcdf fetches any URL that a VRT hands it, so its driver is registered only to open the user's own file. */
static GDALDriverH netcdf_driver;

static bool is_among(const char *const *names, const char *name) {
    return CSLFindString((CSLConstList)names, name) >= 0;
}

static CPLHTTPResult *refuse_fetch(const char *url, CSLConstList options, GDALProgressFunc progress,
                                   void *progress_context, CPLHTTPFetchWriteFunc write, void *write_context,
                                   void *context) {
    CPLHTTPResult *result = CPLCalloc(1, sizeof *result);
    result->nStatus = 1;
    result->pszErrBuf = CPLStrdup("conurb reads only local files");
    return result;
}

static void *refuse_open(void *context, const char *path, const char *access) {
    CPLError(CE_Failure, CPLE_OpenFailed, "%s is not a local file, and conurb reads no others", path);
    errno = EACCES;
    return NULL;
}

static int refuse_stat(void *context, const char *path, VSIStatBufL *status, int flags) {
    return -1;
}

/* Replacing them also stops the streaming ones, which ignore CPL_VSIL_CURL_ALLOWED_FILENAME. */
static void shut_remote_file_systems(void) {
    VSIFilesystemPluginCallbacksStruct *refusals = VSIAllocFilesystemPluginCallbacksStruct();
    refusals->open = refuse_open;
    refusals->stat = refuse_stat;
    /* GDAL leaves this spelling out of its list, and goes on using the strings that it is given. */
    char **prefixes = CSLAddString(VSIGetFileSystemsPrefixes(), "/vsicurl?");
    for (char **prefix = prefixes; *prefix; prefix++)
        if (!is_among(local_file_systems, *prefix))
            VSIInstallPluginHandler(*prefix, refusals);
    VSIFreeFilesystemPluginCallbacksStruct(refusals);
}

static void remove_connecting_drivers(void) {
    netcdf_driver = GDALGetDriverByName("netCDF");
    for (int i = GDALGetDriverCount() - 1; i >= 0; i--) {
        GDALDriverH driver = GDALGetDriver(i);
        const char *name = GDALGetDriverShortName(driver);
        const bool is_raster = GDALGetMetadataItem(driver, GDAL_DCAP_RASTER, NULL) != NULL;
        if (is_raster ? is_among(connecting_drivers, name) : !is_among(polygon_drivers, name))
            GDALDeregisterDriver(driver);
    }
}

static void start_gdal(void) {
#ifdef CNB_ADDRESS_SANITIZER
    __lsan_disable(); /* GDAL never frees the file systems and drivers that it is told to drop */
#endif
    CPLSetErrorHandler(CPLQuietErrorHandler);
    CPLSetConfigOption("GDAL_VRT_ENABLE_PYTHON", "NO");
    CPLSetConfigOption("AAIGRID_DATATYPE", "Float32"); /* among integers, "nan" would be 0 */
    CPLHTTPSetFetchCallback(refuse_fetch, NULL);
    OSRSetPROJEnableNetwork(FALSE);
    shut_remote_file_systems();
    GDALAllRegister();
    remove_connecting_drivers();
    GDALSetCacheMax64(BLOCK_CACHE_BYTES);
#ifdef CNB_ADDRESS_SANITIZER
    __lsan_enable();
#endif
}

static GDALDatasetH open_netcdf(const char *path) {
    GDALRegisterDriver(netcdf_driver);
    GDALDatasetH dataset = GDALOpenEx(path, GDAL_OF_RASTER, (const char *const[]){"netCDF", NULL}, NULL, NULL);
    GDALDeregisterDriver(netcdf_driver);
    return dataset;
}

GDALDatasetH cnb_gdal_open_local(const char *path, unsigned kind) {
    static pthread_once_t started = PTHREAD_ONCE_INIT;
    pthread_once(&started, start_gdal);
    /* A bare name could be taken for a driver's connection string. */
    char *plain_path = CPLStrdup(path[0] == '/' ? path : CPLFormFilename(".", path, NULL));
    GDALDatasetH dataset = netcdf_driver && kind == GDAL_OF_RASTER ? open_netcdf(plain_path) : NULL;
    CPLErrorReset();
    if (!dataset)
        dataset = GDALOpenEx(plain_path, kind | GDAL_OF_VERBOSE_ERROR, NULL, NULL, NULL);
    CPLFree(plain_path);
    return dataset;
}

const char *cnb_gdal_reason(void) {
    const char *reason = CPLGetLastErrorMsg();
    return reason[0] ? reason : "GDAL gives no reason";
}
